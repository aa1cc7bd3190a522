# Each learner's accuracy on public data, beside its counterpart's on the same folds.
load helpers

# Our mean accuracy over the four sets, in percent, on the first REPEATS of the ten repeats.
mean_accuracy() {
    for set in diabetes glass ionosphere vote; do
        cut -d, -f "1-$(($2 + 1))" "$DATA/weka-reference/$set.folds.csv" >folds.csv
        csv-src "$DATA/weka-reference/$set.arff" | eval-sink --learner "$1" --folds-file folds.csv --json
    done | jq -s 'map(.accuracy) | add * 25'
}

@test "no learner is more than 1.5 points below its counterpart in WEKA" {
    need_data weka-reference
    use_release_build
    for pair in tree:J48 bagtree:Bagging-J48 forest:RandomForest extra:RandomForest \
        rotation:RotationForest adaboost:AdaBoostM1-J48 mlp:MultilayerPerceptron bayes:NaiveBayes \
        bayesnet:BayesNet svm:SMO; do
        echo "$pair"
        between "$(mean_accuracy "${pair%:*}" 2)" "$(awk -F, -v name="${pair#*:}" \
            '$2 == name { sum += $4 } END { print sum / 4 - 1.5 }' "$DATA/weka-reference/results.csv")" 100
    done
}

# bench/jobs/learners.py measures 84.4 for scikit-learn.
@test "svm-rbf is not more than 1.5 points below scikit-learn's" {
    need_data weka-reference
    use_release_build
    between "$(mean_accuracy svm-rbf 2)" 82.9 100
}
