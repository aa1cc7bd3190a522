# --smooth in train-sink, eval-sink and crossval.
load helpers

# child NAME SEED STAY: windows of three classes, each kept with the chance STAY, seen through noise.
# There is a gap, an unlabelled stretch and a row without features.
child() {
    with_frames "
import random
draw, state = random.Random($2), 0
s = Stream('features', [column('t', 'time'), column('label', 'text'), column('x', 'f32', role='feature')],
           hop='2', window='2')
send('segment', subject='$1')
for i in range(300):
    if draw.random() > $3: state = draw.choice([0, 0, 1, 2])
    if i == 100: send('gap', start=199 * SECOND, end=200 * SECOND, reason='sensor hole')
    label = None if 200 <= i < 205 else ['none', 'flap', 'rock'][state]
    s.block([2 * i * SECOND, label, float('nan') if i == 202 else draw.gauss(state, 0.8)])
s.end()"
}

children() {
    child A 1 "$1" >a
    child B 2 "$1" >b
    child C 3 "$1" >c
    cat a b c >all
}

score() {
    eval-sink --json "${@:2}" | jq -c "$1"
}

@test "train-sink, then plain classify and hmm, give just what was evaluated" {
    children 0.95
    for smooth in 0 0.6 auto; do
        cat b c | train-sink --learner bayes --smooth $smooth -o not-a
        cat a c | train-sink --learner bayes --smooth $smooth -o not-b
        cat a b | train-sink --learner bayes --smooth $smooth -o not-c
        for name in a b c; do classify not-$name <$name; done >joined
        for lag in "" --lag=0 --lag=5s; do
            hmm $lag <joined >decoded
            cmp <(csv-sink <decoded) <(crossval --learner bayes --smooth $smooth $lag <all | csv-sink)
            same "$(score .confusion --learner bayes --smooth $smooth $lag <all)" "$(score .confusion <decoded)"
        done
    done
}

@test "auto keeps more memory where classes last, and gains there" {
    children 0.97
    same "$(score .chosen_memory --learner bayes --smooth auto <all)" '{"1":3}'
    plain=$(score .accuracy --learner bayes <all)
    live=$(score .accuracy --learner bayes --smooth auto --lag 0 <all)
    replay=$(score .accuracy --learner bayes --smooth auto <all)
    jq -ne "$plain + 0.05 < $live and $live < $replay"
    eval-sink --learner bayes --smooth auto <all | grep -q "Memory chosen: 1 in 3 of the folds."
}

@test "smoothing gives one result on any number of threads, and with repeats" {
    children 0.9
    cmp <(crossval --smooth auto --trees 3 --folds 2 --repeats 2 --threads 1 <all | csv-sink) \
        <(crossval --smooth auto --trees 3 --folds 2 --repeats 2 --threads 3 <all | csv-sink)
    same "$(score .rows --learner bayes --smooth auto --permutations 2 <a)" 295
}

@test "smoothing is refused where it has no meaning" {
    children 0.9
    fails 2 "auto, or a memory from 0 to 1, not '2'" "train-sink --smooth 2 -o model <all"
    fails 2 "--lag needs --smooth" "eval-sink --lag 2s <all"
    fails 2 "no order to smooth along" "crossval --smooth auto --protocol shuffled <all"
    fails 2 "cut by window" "printf 'x,label\n1,a\n2,b\n' | csv-src | eval-sink --smooth 0.3"
    fails 1 "--smooth needs features" "crossval --learner bayes <all | eval-sink --smooth auto"
    fails 1 "there is no such class" "train-sink --background rest -o model <all"
}
