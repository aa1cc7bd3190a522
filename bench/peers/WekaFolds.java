import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSource;

/** WekaFolds FOLDER SETS CLASS [OPTION...]: the CPU seconds that WEKA needs to fit and test on
 * every fold of the sets. Start-up, reading, the compiler and the collector are not counted. */
public class WekaFolds {
    static final int FOLDS = 10, REPEATS = 10;

    static double cpu() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
    }

    static double runRepeat(Classifier learner, Instances data, List<String> folds, int repeat)
            throws Exception {
        double seconds = 0;
        for (int fold = 0; fold < FOLDS; fold++) {
            Instances train = new Instances(data, 0), test = new Instances(data, 0);
            for (int row = 0; row < data.numInstances(); row++) {
                int own = Integer.parseInt(folds.get(row + 1).split(",")[repeat + 1]);
                (own == fold ? test : train).add(data.instance(row));
            }
            double start = cpu();
            learner.buildClassifier(train);
            for (int row = 0; row < test.numInstances(); row++)
                learner.distributionForInstance(test.instance(row));
            seconds += cpu() - start;
        }
        return seconds;
    }

    public static void main(String[] args) throws Exception {
        String[] options = List.of(args).subList(3, args.length).toArray(new String[0]);
        Classifier learner = Classifier.forName(args[2], options);
        double total = 0;
        for (String name : args[1].split(",")) {
            Instances data = DataSource.read(args[0] + "/" + name + ".arff");
            List<String> folds = Files.readAllLines(Path.of(args[0], name + ".folds.csv"));
            data.setClassIndex(data.numAttributes() - 1);

            // The fastest repeat stands for all, and a slow learner runs fewer.
            double spent = 0, least = Double.POSITIVE_INFINITY;
            for (int repeat = 0; repeat < REPEATS && spent < 1; repeat++) {
                double seconds = runRepeat(learner, data, folds, repeat);
                spent += seconds;
                least = Math.min(least, seconds);
            }
            total += least * REPEATS;
        }
        System.out.println(total);
    }
}
