load helpers

REFERENCE=$FIXTURES/evaluation

# agrees KEY [TOLERANCE]: standard input's JSON has every value of that part of expected.json.
agrees() {
    jq -e --slurpfile all "$REFERENCE/expected.json" --arg key "$1" --argjson within "${2:-1e-9}" '
        . as $got | $all[0][$key] as $wanted
        | [$wanted | paths(scalars) as $path | getpath($path) as $value
           | ($got | getpath($path)) as $ours
           | select($ours != $value and ($ours == null or ($ours - $value | fabs) > $within))
           | {$path, $value, $ours} | debug]
        | length == 0 and ($wanted | length > 0)'
}

# holds CONDITION: of standard input's JSON.
holds() {
    tee last.json | jq -e "$1" >/dev/null || {
        jq -c 'del(.per_class, .per_group)' last.json
        return 1
    }
}

# table HEADING 'ROWS': the rows are a Python expression, with gauss() and a seed.
table() {
    echo "$1"
    /usr/bin/python3 -c "
from itertools import accumulate
from random import *
seed(${SEED:-1})
for row in $2: print(*row, sep=',')"
}

# Twelve children whose rows betray who they are, and nothing about their class.
children() {
    table subject,a,b,label '[(f"c{c}", a + gauss(0, .02), b + gauss(0, .02), "xy"[c % 2])
        for c in range(12) for a, b in [(gauss(0, 1), gauss(0, 1))] for _ in range(10)]'
}

signal() {
    table subject,a,b,label '[(f"c{c}", gauss(2 * (t // 4 % 2), 1), gauss(0, 1), ["none", "flap"][t // 4 % 2])
        for c in range(6) for t in range(c, 19 + c)]'
}

@test "every score and interval agrees with scikit-learn and SciPy" {
    csv-src "$REFERENCE/predictions.csv" | eval-sink --json | agrees grouped
    cut -d, -f2- "$REFERENCE/predictions.csv" | csv-src | eval-sink --json | agrees independent
}

@test "the robot paper's trials give its kappa and p" {
    need_data robot-paper
    csv-src "$DATA/robot-paper/table4.csv" --label actual | eval-sink --json |
        holds '[.accuracy, .kappa, .kappa_p, .intervals.accuracy[], .baseline.accuracy]
               | map(. * 1000 | round) == [760, 516, 9, 566, 885, 600]'
}

@test "participants are held out by default, and shuffling says what it overstates" {
    children >children.csv
    csv-src children.csv | eval-sink --json |
        holds '.accuracy < 0.75 and .protocol.folds == 10 and .cautions == [] and (.per_group | length) == 12'
    csv-src children.csv | eval-sink --protocol leave-one-out --json | holds '.protocol.folds == 12'
    csv-src children.csv | eval-sink --protocol shuffled --json |
        holds '.accuracy > 0.95 and (.cautions[0] | test("overstate"))'
    csv-src children.csv | crossval --protocol shuffled | eval-sink | grep -q '^Caution: The same'
}

@test "a column named by --group is held out, and is not learnt from" {
    children | sed '1s/subject/family/; s/^c//' >families.csv
    csv-src families.csv | eval-sink --group family --folds 50 --json |
        holds '.accuracy < 0.75 and .protocol.folds == 12 and .protocol.name == "leave-one-out"'
    csv-src families.csv | crossval --group family | eval-sink --group family --json |
        holds '.protocol.units == 12'
}

@test "one recording's neighbouring windows do not leak" {
    table t,t_end,a,b,c,label '[(t, t + 4, *place, "xy"[t // 20 % 2]) for t, place in
        enumerate(zip(*[accumulate(gauss(0, 1) for _ in range(800)) for _ in "abc"]))]' >walk.csv
    csv-src walk.csv | eval-sink --trees 10 --json |
        holds '.accuracy < 0.6 and .protocol.unit == "stretch of time"'
    csv-src walk.csv | eval-sink --trees 10 --protocol shuffled --json |
        holds '.accuracy > 0.75 and (.cautions[0] | test("overstate"))'
}

@test "one participant's recordings are held out, unless each is a class" {
    rows='[(t, gauss(3 * c, 1), "xy"[c]) for t in range(100) for c in [CLASS]]'
    for n in 0 1; do
        SEED=$n table t,a,label "${rows/CLASS/t \/\/ 10 % 2}" >"mixed$n.csv"
        table t,a,label "${rows/CLASS/$n}" >"pure$n.csv"
    done
    (csv-src mixed0.csv && csv-src mixed1.csv) | eval-sink --json |
        holds '.protocol.unit == "recording" and .accuracy > 0.8'
    (csv-src pure0.csv && csv-src pure1.csv) | eval-sink --json |
        holds '.protocol.unit == "stretch of time" and .accuracy > 0.8 and (.cautions[1] | test("twice"))'
}

@test "recordings made at the same time stay on one side" {
    for _ in left right; do sim-src watch --duration 2min; done | window 2s | wvfeat --set paper |
        eval-sink --learner tree --json | holds '.protocol.unit == "stretch of time"'
}

@test "the permutation test finds a signal, and is not fooled by a leak" {
    signal | csv-src | eval-sink --learner bayes --permutations 99 --json | holds '.p_value == 0.01'
    children | csv-src | eval-sink --learner tree --protocol shuffled --permutations 19 --json |
        holds '.accuracy > 0.9 and .permuted_accuracy > 0.9 and .p_value > 0.05'
}

@test "on noise, auto scores chance where picking the best does not" {
    use_release_build
    for seed in $(seq 24); do
        SEED=$seed table "subject,$(seq -s, -f f%g 40),label" \
            '[(c, *[gauss(0, 1) for _ in range(40)], "xy"[c < 13]) for c in range(30)]' |
            csv-src | eval-sink --learner auto,all --folds 5 --json
    done | jq -s 'map(.learners | map(.accuracy)) | [map(first), map(max)] | map(add / length)' >means
    between "$(jq first means)" 0.4 0.597
    between "$(jq last means)" 0.597 1
}

@test "auto finds the learner that suits the data, in eval-sink and train-sink" {
    use_release_build
    table a,b,c,label '[(a, b, gauss(0, 1), "xy"[a * b > 0]) for _ in range(200)
        for a, b in [(gauss(0, 1), gauss(0, 1))]]' | csv-src >cross.bin
    eval-sink --learner auto --folds 4 --json <cross.bin |
        holds '.accuracy > 0.85 and (.chosen | add) == 4 and .chosen.bayes == null'
    train-sink --learner auto -o cross.model <cross.bin
    classify cross.model <cross.bin | eval-sink --json | holds '.accuracy > 0.9'
}

@test "threads and blocks change nothing" {
    signal | csv-src >signal.bin
    options=(--learner 'auto,tree' --trees 3 --epochs 2 --folds 2 --repeats 2 --permutations 2 --json)
    eval-sink "${options[@]}" --threads 1 <signal.bin >one.json
    with_frames 'reblock(7)' <signal.bin | eval-sink "${options[@]}" --threads 5 | cmp - one.json
}

@test "folds from a file are followed" {
    printf '%s\n' a,label 1,x 1,x 2,y 2,y >t.csv
    printf '%s\n' row,r1,r2 3,2,2 0,1,1 1,2,1 2,1,2 >folds.csv
    csv-src t.csv | eval-sink --learner bayes --folds-file folds.csv --json |
        holds '.repeat_accuracies[1] == 0 and (.confusion | flatten | add) == 8'
    fails 1 'has folds for 4 rows, but the stream has 3' \
        'head -4 t.csv | csv-src | eval-sink --folds-file folds.csv'
    fails 1 'row 1 is out of place' 'csv-src t.csv | eval-sink --folds-file <(sed s/^2/1/ folds.csv)'
    fails 1 ':3: ' 'csv-src t.csv | eval-sink --folds-file <(sed s/0,1,1/0,x,1/ folds.csv)'
    fails 2 'leave out --repeats' 'csv-src t.csv | eval-sink --folds-file folds.csv --repeats 2'
}

@test "WEKA's folds give about WEKA's accuracy" {
    need_data weka-reference
    csv-src "$DATA/weka-reference/vote.arff" |
        eval-sink --learner bayes --folds-file "$DATA/weka-reference/vote.folds.csv" --json |
        holds '.protocol.repeats == 10 and .accuracy > 0.89 and .accuracy < 0.91'
}

@test "crossval keeps the stream's shape and predicts what eval-sink scores" {
    with_frames '
import random
random.seed(1)
s = Stream("features", [column("t", "time"), column("label", "text"), column("a", "f32", role="feature")])
for who in "pqrs":
    send("segment", subject=who, clock="relative")
    for start in 0, 30:
        s.block(*[(t * SECOND, None if who == "s" or t % 5 == 0 else "xy"[t % 2], random.gauss(t % 2, 1))
                  for t in range(start, start + 20)])
        send("gap", start=(start + 20) * SECOND, end=(start + 30) * SECOND, reason="sensor hole")
s.end()' >in.bin
    crossval <in.bin >out.bin
    shape() { json-sink --frames | jq -c 'select(.frame != "header") | [.frame, .t, .label, .subject, .start]'; }
    same "$(shape <out.bin)" "$(shape <in.bin)"
    json-sink <out.bin | jq -es 'length == 160 and all(.p_x + .p_y - 1 | fabs < 1e-5)'
    scores() { eval-sink --json | jq -c '[.confusion, .per_class, .per_group, .unscored_rows]'; }
    same "$(scores <out.bin)" "$(scores <in.bin)"
}

@test "a failed stream gets no scores, predictions or page" {
    signal | csv-src | head -c -20 >cut.bin
    for stage in 'eval-sink --report page.html' 'crossval | eval-sink' rank-sink; do
        fails 1 '' "<cut.bin $stage >out.txt"
        [[ ! -s out.txt && ! -e page.html ]]
    done
}

@test "awkward tables get a right result" {
    signal | awk -F, -v OFS=, 'NR == 1 { print $0, "same", "empty", "colour"; next }
        { if ($1 == "c0" && NR % 3 == 0) $4 = "rare"; print $0, 1, "", "only" $1 }' | csv-src |
        eval-sink --learner all --trees 5 --epochs 5 --json |
        holds 'all(.learners[]; .per_class.rare | .recall == 0 and .precision != 1)
               and (.cautions[0] | test("one fold.*rare")) and .protocol.folds == 6'
}

@test "what cannot be evaluated gets a clear error" {
    signal >signal.csv
    fails 1 "every labelled row has the class 'none'" 'grep -v flap signal.csv | csv-src | eval-sink'
    fails 1 '19 labelled rows have no subject, from row 20 on' 'sed s/^c1// signal.csv | csv-src | eval-sink'
    fails 1 "no column 'site'" 'csv-src signal.csv | eval-sink --group site'
    fails 1 'has the same subject' 'head -19 signal.csv | csv-src | eval-sink --group subject'
    fails 1 'shorter --margin' "printf '%s\n' t,a,label 1,1,x 2,2,y 3,3,x | csv-src | eval-sink"
    fails 1 '--permutations needs features' 'csv-src signal.csv | crossval | eval-sink --permutations 9'
    fails 1 'no such class' 'csv-src signal.csv | eval-sink --background rest'
    fails 2 "no learner 'j48'" 'csv-src signal.csv | eval-sink --learner tree,j48'
}

@test "the pages show the evaluation, with users' text as text" {
    signal | sed 's/flap/<i>flap/' | csv-src | eval-sink --learner tree,bayes --report page.html
    for text in 'Learners side by side' 'Confusion matrix' 'ROC curves' 'By participant' '&lt;i&gt;flap'; do
        grep -q "$text" page.html
    done
    run ! grep -q '<i>flap' page.html
    sim-src watch --subjects 2 --duration 2min | window 2s | wvfeat | crossval --learner tree |
        report-sink -o report.html
    grep -q 'ROC curves' report.html
}

@test "rank-sink agrees with scikit-learn and SciPy" {
    ranks() { csv-src "$REFERENCE/ranks.csv" --label "$1" --carry "$2" | rank-sink --json "${@:3}"; }
    by_name() { jq 'INDEX(.features[]; .feature)'; }
    ranks kind rating,pair | by_name | agrees kind 1e-6
    ranks rating kind,pair | by_name | agrees rating 1e-6
    ranks pair kind,rating | by_name | agrees pair 1e-6
    ranks kind rating,pair --ignore holed | by_name | agrees forest 0.02
    ranks rating kind,pair --by pearson --top 2 | holds '[.features[].feature] == ["strong", "holed"]'
}

# InfoGainAttributeEval of WEKA 3.6.14, on numeric features and on nominal ones with holes.
@test "information gain agrees with WEKA" {
    need_data weka-reference
    gains() { csv-src "$DATA/weka-reference/$1.arff" | rank-sink --json | jq -c '[.features[:3][].gain * 1000 | round]'; }
    same "$(gains diabetes)" '[190,75,72]'
    same "$(gains vote)" '[708,419,403]'
}
