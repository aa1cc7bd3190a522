# adapt-sink.
load helpers

# rows COUNT X CLASS...: so many rows at each X, of its class.
rows() {
    echo x,label
    while (($#)); do
        for _ in $(seq "$1"); do echo "$2,$3"; done
        shift 3
    done
}

answers() {
    printf 'x\n1\n2\n3\n' | csv-src | classify "$1" | csv-sink --columns "$2" |
        awk -F, 'NR > 1 { printf $1 ~ /^[a-z]/ ? "%s " : "%.2f ", $1 }'
}

train_general() {
    rows 9 1 none 9 2 flap 9 3 rock | csv-src | train-sink -o general "$@"
}

@test "a leaf becomes the mean of its shares, weighing 0.3, and the person's rows" {
    for options in '--learner tree' '--learner forest --scale' '--learner rotation'; do
        # shellcheck disable=SC2086
        train_general $options
        rows 1 2 none | csv-src | adapt-sink general -o own
        same "$(answers own p_none)" '1.00 0.77 0.00 '
        same "$(answers own predicted)" 'none none rock '
    done
    same "$(stat -c %a own)" 600
}

@test "the person's rows decide the kind, and leave alone whether there is any" {
    train_general --learner tree
    rows 9 1 none 9 2 flap | csv-src | adapt-sink general -o own
    same "$(answers own p_none)" '1.00 0.00 0.00 '
    same "$(answers own p_flap)" '0.00 1.00 0.91 '
}

@test "classes without a background are adapted by their leaves alone" {
    rows 9 1 a 9 2 b 9 3 c | csv-src | train-sink --learner tree -o general
    rows 3 2 a 3 1 a | csv-src | adapt-sink general -o own
    same "$(answers own predicted)" 'a a c '
}

@test "with a background, the other classes count together" {
    rows 9 1 none 4 2 none 3 2 flap 2 2 rock 9 3 rock | csv-src | train-sink --learner extra -o general
    rows 1 1 none | csv-src | adapt-sink general -o own
    same "$(answers general predicted)" 'none none rock '
    same "$(answers own predicted)" 'none flap rock '
}

@test "it takes more features than the model's, in any blocks, and keeps the decoder" {
    sim-src watch --subjects 3 | window 2s | wvfeat --set paper | train-sink -o general
    sim-src watch --seed 7 --duration 3min | window 2s --hop 1s | wvfeat >features
    adapt-sink general -o whole <features
    with_frames 'reblock(7)' <features | adapt-sink general -o cut
    cmp whole cut
    between "$(bagtree whole <features | hmm | eval-sink --json | jq .accuracy)" 0.8 1
}

@test "the adapted decoder treats the kinds as one state" {
    sim-src watch --duration 20min | window 2s | wvfeat --set paper >features
    train-sink --smooth 0.6 -o general <features
    adapt-sink general -o own <features
    with_frames "
import json
was, now = (json.loads(msgpack.load(open(f, 'rb'))['output_attributes']['hmm']) for f in ('general', 'own'))
none = now['states'].index('none')
kinds = [row for i, row in enumerate(now['transitions']) if i != none]
assert len(kinds) > 1 and all(row == kinds[0] for row in kinds) and now['memory'] == 0.6
flow = lambda m: sum(p * row[none] for p, row in zip(m['start'], m['transitions']))
assert abs(flow(was) - flow(now)) < 1e-5"
}

@test "a threshold moves the answer, and not the probabilities" {
    rows 9 1 none 6 2 none 3 2 flap 1 2 rock 9 3 rock | csv-src >table
    train-sink --learner extra --threshold 0.35 -o low <table
    train-sink --learner extra --threshold 0.45 -o high <table
    same "$(answers low predicted)/$(answers high predicted)" 'none flap rock /none none rock '
    same "$(answers low p_none)" "$(answers high p_none)"
    fails 2 '--threshold needs a --background' "printf 'x,label\n1,a\n2,b\n' | csv-src | train-sink --threshold 0.3 -o m"
}

@test "synthetic rows mark the adapted model" {
    sim-src watch --duration 2min | csv-sink --columns t,x,y,z,label | acc-src | window 2s |
        wvfeat --set paper | train-sink -o general
    sim-src watch --duration 1min | window 2s | wvfeat --set paper | adapt-sink general -o own
    run ! grep -q synthetic general
    classify --info own | grep 'synthetic: yes'
}

@test "what cannot be adapted is refused, and no file is left" {
    train_general
    rows 2 1 none 2 2 spin | csv-src >other
    rows 2 1 none | csv-src >calm
    fails 1 "never learned the class 'spin'; label with its classes (flap, none, rock)" 'adapt-sink general -o own <other'
    fails 1 "needs the column 'x'" "printf 'y,label\n1,none\n' | csv-src | adapt-sink general -o own"
    fails 1 "no column 'label'" "printf 'x\n1\n' | csv-src | adapt-sink general -o own"
    fails 1 'adapt-sink:' 'head -c -9 calm | adapt-sink general -o own'
    adapt-sink general -o once <calm
    fails 1 'once is adapted already' 'adapt-sink once -o own <calm'
    train_general --learner bayes
    fails 1 'general is not made of trees' 'adapt-sink general -o own <calm'
    [[ ! -e own ]]
}
