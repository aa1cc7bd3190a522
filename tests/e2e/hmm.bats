# hmm and hmm-sink.
load helpers

MODEL=$FIXTURES/version-1.hmm.json

# windows 'PYTHON' [HOP]: a stream for the fixture, in which row(second, level, sound, label) sends a row.
windows() {
    with_frames "
nan = float('nan')
s = Stream('features', [column('t', 'time'), column('level', 'f32', role='feature', unit='g'),
                        column('sound', 'text', role='feature'), column('label', 'text')],
           hop='${2:-2}', window='2')
def row(second, level=nan, sound=None, label=None): s.block([int(second * SECOND), level, sound, label])
$1
s.end()"
}

# classified 'ROWS' ['HANDED MODEL']: predictions from rows of (label, p_a, p_b, p_c).
classified() {
    with_frames "
import json
s = Stream('predictions', [column('label', 'text'), column('predicted', 'text', names=list('abc')),
                           *[column('p_' + c, 'f32') for c in 'abc']])
handed = dict(${2:-})
if handed: send('segment', attributes=dict(hmm=json.dumps(dict(format='ethoduct-hmm', version=1, states=list('abc'), **handed))))
s.block(*[[label, 'a' if p[0] >= 0 else None, *p] for label, *p in $1])
s.end()"
}

cells() {
    csv-sink --columns "$1" | tail -n +2 | paste -sd ' '
}

# The order of frames, with the time of each row and tick.
outline() {
    with_frames "
for f in receive():
    if f['frame'] == 'block':
        print(*[t // SECOND for t in struct.unpack('<%dq' % f['rows'], f['columns'][0])], end=' ')
    elif f['frame'] in ('gap', 'segment', 'tick'):
        print(f['frame'] + str(f.get('t', ''))[:-9], end=' ')"
}

@test "Viterbi, posteriors and Baum-Welch agree with hmmlearn, on every instruction set" {
    use_release_build
    for level in base avx2 avx512; do
        ETHODUCT_SIMD=$level PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$BATS_TEST_DIRNAME \
            /usr/bin/python3 "$ROOT/tests/hmm/check.py" "$FIXTURES/hmmlearn.json"
    done
}

@test "missing values count for no state" {
    windows "row(0, sound='loud'); row(2)" | hmm "$MODEL" >out
    same "$(cells p_busy <out)" "0.5 0.4"
}

@test "the model's hop is converted, and another window or unit is refused" {
    same "$(windows "row(0, sound='loud'); row(4)" 4 | hmm "$MODEL" | cells p_busy)" "0.5 0.34"
    windows "row(0)" >in
    jq '.window = 3' "$MODEL" >other
    fails 1 "use window 3s" "hmm other <in"
    jq '.emissions[0].unit = "m"' "$MODEL" >other
    fails 1 "'level' is in g, but the model was made for m" "hmm other <in"
}

@test "a sequence restarts at each gap, visit or participant, and frames keep their order" {
    windows "
def begin(subject, visit): send('segment', subject=subject, visit=visit)
begin('ann', '1'); row(0, sound='loud'); send('gap', start=2, end=4, reason='sensor hole'); row(4)
begin('ann', '2'); row(6); begin('bo', '2'); row(8, sound='loud'); begin(None, None); row(10, sound='loud')
begin(None, None); row(12)" >in
    same "$(hmm "$MODEL" <in | cells p_busy)" "0.5 0.25 0.25 0.5 0.5 0.25"
    same "$(hmm "$MODEL" --restart visit <in | cells p_busy)" "0.5 0.4 0.25 0.5 0.5 0.25"
    same "$(hmm "$MODEL" --restart subject <in | cells p_busy)" "0.5 0.4 0.34 0.5 0.5 0.25"
    same "$(hmm "$MODEL" --restart subject <in | outline)" "$(outline <in)"
}

@test "a lag sees just the rows within it" {
    rows="for t in range(0, END, 2): row(t, t % 7 / 4, ['loud', 'quiet'][t % 3 % 2])"
    windows "${rows/END/40}" >in
    hmm "$MODEL" --lag 5s <in | csv-sink >lagged
    hmm "$MODEL" --lag-rows 2 <in | csv-sink | cmp - lagged
    same "$(windows "${rows/END/16}" | hmm "$MODEL" | csv-sink | grep ^10,)" "$(grep ^10, lagged)"
}

@test "a tick releases the rows whose lag has passed, and never overtakes a row" {
    windows "
row(10); row(12)
for t in (14, 15, 17): send('tick', t=t * SECOND)" | hmm "$MODEL" --lag 4s >out
    same "$(outline <out)" "segment tick10 10 tick12 12 tick17 "
}

@test "results do not depend on how the input is cut into blocks" {
    sim-src watch --duration 3min >in
    with_frames "reblock(37)" <in >recut
    hmm-sink --states 3 --attempts 1 --iterations 3 -o model <in
    hmm-sink --states 3 --attempts 1 --iterations 3 <recut | cmp - model
    for options in "" "--decode viterbi" "--lag 100ms"; do
        # shellcheck disable=SC2086
        cmp <(hmm model $options <in | csv-sink) <(hmm model $options <recut | csv-sink)
    done
}

@test "ten million steps take little memory and stay exact" {
    use_release_build
    jq '{format, version, states, start, transitions, emissions: [.emissions[0]]}' "$MODEL" >model
    steps() {
        with_frames "
s = Stream('table', [column('level', 'f32', role='feature')])
cells = struct.pack('<1000f', *[i % 10 / 5 for i in range(1000)])
for i in range($1): send('block', seq=i, rows=1000, columns=[cells])
send('end', ok=True, rows=1000 * $1)"
    }
    last_row="print([f['columns'][2][-4:] for f in receive() if f['frame'] == 'block'][-1])"
    same "$(steps 10000 | (ulimit -d 20000 && hmm model) | with_frames "$last_row")" \
        "$(steps 1 | hmm model | with_frames "$last_row")"
}

@test "training from labels counts within sequences and skips what is missing" {
    windows "
row(0, 1, 'x', 'a'); row(2, 3, 'x', 'a'); row(4, 10, 'y', 'b'); row(6, 99, 'y'); row(8, 14, None, 'b')
send('gap', start=10, end=12, reason='sensor hole'); row(12, nan, 'y', 'a')" | hmm-sink -o model
    same "$(jq -c '[.states, .start, .transitions, .hop, (.emissions[] | .means, .variances, .probabilities | values)]' model)" \
        '[["a","b"],[0.6,0.4],[[0.5,0.5],[0.5,0.5]],2,[2,12],[1,4],[[0.6,0.4],[0.333333333333333,0.666666666666667]]]'
    same "$(stat -c %a model)" 600
}

@test "Baum-Welch finds states without labels" {
    windows "
import random
draw = random.Random(1)
for i in range(600): row(2 * i, draw.gauss(i // 20 % 3 * 4, 1), 'x')" | hmm-sink --states 3 -o model
    same "$(jq -c '.emissions[0].means | map(round | fabs) | sort' model)" "[0,4,8]"
}

@test "with a constant state, evidence builds up" {
    windows "
for label, sounds in [('a', 'xxx'), ('b', 'xyy')]:
    send('segment', subject=label)
    for sound in sounds: row(0, nan, sound, label)" | hmm-sink --constant --columns sound -o model
    same "$(windows "for t in (0, 2, 4): row(t, sound='y')" | hmm model --lag 0 | cells p_b)" \
        "0.75 0.9 0.96428573"
}

@test "a classifier's stray answer is smoothed away, and a class absent from training never wins" {
    classified "[('a', .9, .1, 0)] * 30 + [('b', .2, .8, 0)] * 30" | hmm-sink -o model 2>notes
    grep -q "no row is labelled 'c'" notes
    classified "[(None, *p) for p in [(.9, .1, 0), (.3, .7, 0), (.9, .1, 0), (0, 0, 1)]]" >in
    same "$(hmm model <in | cells predicted,p_c)" "a,0 a,0 a,0 a,0"
    same "$(hmm model --decode viterbi <in | cells predicted)" "a a a a"
    same "$(hmm model --memory 0 <in | cells predicted | cut -c 1-5)" "a b a"
    same "$(classified "[(None, *[float('nan')] * 3)]" | hmm model | cells predicted,p_a)" ,
}

@test "a classifier hands on its model, whose priors hmm-sink keeps" {
    classified "[('a', .9, .1, 0), ('b', .2, .8, 0)]" "priors=[.7, .2, .1]" >in
    same "$(hmm <in | cells predicted)" "a b"
    same "$(hmm-sink <in | jq -c .priors)" "[0.7,0.2,0.1]"
    fails 2 "name a model made by hmm-sink" "hmm <in | hmm"
}

@test "joined predictions are each decoded with their own classifier's model" {
    rows="[(None, .9, .1, 0), (None, .4, .6, 0), (None, .9, .1, 0)]"
    classified "$rows" "priors=[.5, .5, 0], transitions=[[.9, .1, 0], [.1, .9, 0], [.5, .5, 0]]" >sticky
    classified "$rows" "priors=[.5, .5, 0], start=[.5, .5, 0]" >free
    same "$(cat sticky free sticky | hmm --restart subject | cells predicted)" "a a a a b a a a a"
    classified "$rows" >bare
    fails 2 "name a model made by hmm-sink" "cat sticky bare | hmm"
}

@test "the background must outweigh all other states together" {
    echo '{"format": "ethoduct-hmm", "version": 1, "states": ["a", "b", "c"], "priors": [0.33, 0.33, 0.33]}' >model
    classified "[(None, .4, .25, .35), (None, .6, .3, .1), (None, .3, .4, .3)]" >in
    same "$(hmm model <in | cells predicted)" "a a b"
    same "$(hmm model --background a <in | cells predicted)" "c a b"
    jq '.background = "a"' model >stored
    same "$(hmm stored <in | cells predicted)" "c a b"
    same "$(hmm stored --background '' <in | cells predicted)" "a a b"
    fails 2 "no state 'none'" "hmm model --background none <in"
}

@test "the robot paper's table follows from conditionals written by hand" {
    need_data robot-paper
    cat >model <<'EOF'
{ "format": "ethoduct-hmm", "version": 1, "states": ["mild", "minimal"], "emissions": [
  { "kind": "conditional", "column": "joint_attention", "values": ["low", "delayed", "immediate"],
    "probabilities": [[0.8, 0.4, 0.6], [0.2, 0.6, 0.4]] },
  { "kind": "conditional", "column": "imitation", "values": ["partial", "moderate", "full"],
    "probabilities": [[0.7, 0.5, 0.3], [0.3, 0.5, 0.7]] } ] }
EOF
    csv-src "$DATA/robot-paper/table4.csv" --label predicted >in
    same "$(hmm model <in | cells predicted)" "$(cells label <in)"
}

@test "train-sink hands on what hmm-sink would count, at any hop" {
    use_release_build
    sim-src watch --subjects 2 | window 2s | wvfeat >features
    train-sink -o trees <features
    bagtree trees <features | hmm-sink -o model
    [[ $(jq '.transitions[0][0] > .priors[0]' model) == true ]]
    sim-src watch --seed 2 | window 2s --hop 1s | wvfeat | bagtree trees >in
    paste <(hmm <in | cells p_none | tr ' ' '\n') <(hmm model --memory 0.3 <in | cells p_none | tr ' ' '\n') |
        awk '($1 - $2) ^ 2 > 1e-6 { exit 1 } END { if (NR < 500) exit 1 }'
}

@test "faults in a model file are named" {
    windows "row(0)" >in
    while IFS='|' read -r edit message; do
        jq "$edit" "$MODEL" >model
        fails 1 "$message" "hmm model <in"
    done <<'EOF'
.version = 2|only "version": 1
del(.format)|not a hidden Markov model
.transitons = 1|unknown key: transitons
.states = ["a", "a"]|different names
.start = [1]|"start" needs a list of 2 numbers
.start = [1.5, -0.5]|negative
.transitions[1] = [0.5, 0.6]|"transitions" must sum to 1 for 'busy', not to 1.1
.emissions[0].variances[0] = 0|emission 1: the variance for 'calm'
.emissions[1].kind = "conditional"|must sum to 1 for 'quiet'
.emissions[1].column = "noise"|needs the column 'noise'
.memory = 2|"memory" must be from 0 to 1
.background = "none"|"background" must be one of
.emissions = []|"emissions"
EOF
    head -c 100 "$MODEL" >model
    fails 1 "model: line 5" "hmm model <in"
}

@test "bad rows are errors, and no model comes from them" {
    windows "row(0, 1, 'quiet', 'a'); row(2, 2, 'Loud', 'a')" >in
    fails 1 "holds 'Loud', but the model knows only quiet, loud" "hmm $MODEL <in"
    fails 1 "every label is 'a'" "hmm-sink -o model <in"
    fails 1 "use --states" "hmm-sink --label state -o model <in"
    fails 1 "hmm-sink" "head -c -9 in | hmm-sink --states 2 -o model"
    [[ ! -e model && ! -e model.partial ]]
    jq '.emissions[1].probabilities = [[1, 0], [1, 0]]' "$MODEL" >strict
    windows "row(0, 1, 'quiet'); row(2, 2, 'loud')" >in
    fails 1 "row 2: the model gives these values no chance" "hmm strict <in"
}
