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
    sim-src watch --subjects 2 --duration 4min | window 2s | wvfeat --set paper | train-sink -o general
    sim-src watch --seed 7 --duration 3min | window 2s --hop 1s | wvfeat >features
    adapt-sink general -o whole <features
    with_frames 'reblock(7)' <features | adapt-sink general -o cut
    cmp whole cut
    between "$(bagtree whole <features | hmm | eval-sink --json | jq .accuracy)" 0.9 1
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
    rows 2 1 none 2 2 spin | csv-src >spin
    rows 2 1 none | csv-src >calm
    fails 1 "never learned the class 'spin'; label with its classes (flap, none, rock)" 'adapt-sink general -o own <spin'
    fails 1 "needs the column 'x'" "printf 'y,label\n1,none\n' | csv-src | adapt-sink general -o own"
    fails 1 "no column 'label'" "printf 'x\n1\n' | csv-src | adapt-sink general -o own"
    fails 1 'adapt-sink:' 'head -c -9 calm | adapt-sink general -o own'
    adapt-sink general -o once <calm
    fails 1 'once is adapted already' 'adapt-sink once -o own <calm'
    train_general --learner bayes
    fails 1 'general is not made of trees' 'adapt-sink general -o own <calm'
    [[ ! -e own ]]
}
