# train-sink, classify and bagtree.
load helpers

watch_features() {
    sim-src watch --duration 4min "$@" | window 2s | wvfeat --set paper
}

children() {
    printf 'taps,hand,group\n3,left,b\n4,right,b\n2,,b\n9,left,a\n8,left,a\n,left,a\n'
}

train_on_children() {
    children | csv-src --label group | train-sink -o m "$@"
}

# change_model CODE: runs Python on the map `m` of the file m, and writes it soundly to `changed`.
change_model() {
    with_frames "
import zlib
m = msgpack.load(open('m', 'rb'))
$1
body = msgpack.packb(m)[:-10]
open('changed', 'wb').write(body + b'\xa3crc\xc4\x04' + struct.pack('<I', zlib.crc32(body)))"
}

@test "a model labels a new recording, and marks where its answers come from" {
    sim-src watch --subjects 3 | window 2s | wvfeat | train-sink -o m
    same "$(stat -c %a m)" 600
    sim-src watch --seed 9 | window 2s | wvfeat | bagtree m >out
    between "$(csv-sink --columns label,predicted <out | awk -F, '{ n += $1 == $2 } END { print n / NR }')" 0.85 1
    same "$(with_frames "print(next(receive())['provenance'][-1]['model'])" <out)" "$(sha256sum <m | cut -c-64)"
    classify --info m | grep -q '^trained on   900 rows (.*) of 3 participants$'
    run ! grep -q sim01 m
}

@test "block cuts and threads change neither the model nor its answers" {
    watch_features >features
    train-sink -o whole --threads 1 <features
    with_frames 'reblock(7)' <features | train-sink -o cut --threads 3
    cmp whole cut
    train-sink -o other --seed 2 <features
    run ! cmp -s whole other
    same "$(with_frames 'reblock(1)' <features | classify whole | csv-sink)" "$(classify whole <features | csv-sink)"
}

@test "used features are dropped unless kept, and the rest travels on in any order" {
    train_on_children --learner tree --min-leaf 1
    printf 'age,hand,subject,taps\n5,left,c1,10\n' | csv-src >new
    same "$(classify m <new | csv-sink)" $'subject,predicted,p_a,p_b,age\nc1,a,1,0,5'
    same "$(classify m --keep <new | csv-sink | head -1)" subject,predicted,p_a,p_b,age,hand,taps
}

@test "an unknown value is missing, and a row without features gets no answer" {
    train_on_children --learner bayes
    printf 'subject,taps,hand\nc1,6,both\nc2,6,\nc3,,\n' | csv-src | classify m 2>notes | csv-sink >out
    grep -qF "'both' in column 'hand' was not seen in training" notes
    same "$(sed -n 's/^c1//p' out)" "$(sed -n 's/^c2//p' out)"
    same "$(tail -1 out)" c3,,,
}

@test "declared classes keep their order, and one without rows gets 0" {
    printf '@relation r\n@attribute x real\n@attribute c {z,never,a}\n@data\n1,a\n2,a\n8,z\n9,z\n5,?\n' >t.arff
    csv-src t.arff | train-sink --learner svm -o m
    same "$(csv-src t.arff | classify m | csv-sink | cut -d, -f2,4 | head -2 | xargs)" 'predicted,p_never a,0'
    classify --info m | grep -qF '4 rows (z 2, never 0, a 2)'
}

@test "arrays, whole numbers and infinities are features too" {
    with_frames "
s = Stream('table', [column('label', 'i64'), column('v', 'f32', role='feature', shape=[2]), column('n', 'i64', role='feature')])
s.block(*[(10 if i % 2 else 9, [float('inf') if i < 2 else 0, i % 2], i) for i in range(20)])
s.end()" >table
    train-sink --learner mlp -o m <table
    same "$(classify m <table | csv-sink | cut -d, -f1,2 | sort -u | xargs)" '10,10 9,9 label,predicted'
}

@test "a model of synthetic data marks real data's predictions" {
    watch_features >features
    train-sink -o m <features
    csv-sink <features | sed 's/,[^,]*$//' | csv-src >real
    same "$(csv-sink <real | head -1 | grep -c synthetic)" 0
    same "$(classify m <real | csv-sink --columns synthetic | sort -u | xargs)" 'synthetic yes'
}

@test "a stream unlike the training data is refused, with the mend" {
    sim-src watch --duration 4min >samples
    window 2s <samples | wvfeat | train-sink --trees 2 -o m
    fails 1 'put window 2s before it' 'window 3s <samples | wvfeat | bagtree m'
    fails 1 'put window 2s --rate 50 before it' 'window 2s --rate 40 <samples | wvfeat | bagtree m'
    fails 1 'use wvfeat --set default' 'window 2s <samples | wvfeat --set paper | bagtree m'
    fails 1 'put wvfeat before it' 'window 2s <samples | bagtree m'
    change_model "m['attributes']['gravity'] = 'removed'"
    fails 1 'trained on gravity-free data' 'window 2s <samples | wvfeat | bagtree changed'
    with_frames "Stream('features', [column('x', 'f32')], gravity='removed').end()" >free
    fails 1 'this data is gravity-free' 'bagtree m <free'

    watch_features | train-sink --trees 2 -o paper
    same "$(window 2s --hop 1s <samples | wvfeat | bagtree paper | csv-sink | wc -l)" 240
}

@test "a column that is absent or of another kind is refused" {
    train_on_children
    fails 1 "needs the column 'hand'" "printf 'taps,age\n1,2\n' | csv-src | classify m"
    fails 1 "'taps' holds text" "printf 'taps,hand\nmany,left\n' | csv-src | classify m"
    change_model "m['columns'][0]['unit'] = 'Hz'"
    with_frames "Stream('table', [column('taps', 'f32', unit='s'), column('hand', 'text')]).end()" >other
    fails 1 "'taps' is in s, but the model needs Hz" 'classify changed <other'
}

@test "training refuses what cannot be learned, and leaves no file" {
    refused() { fails 1 "$1" "printf '$2' | csv-src | train-sink -o m ${3-}"; }
    refused "every labelled row has the class 'a'" 'x,label\n1,a\n2,a\n'
    refused 'none of the 2 rows has a class' 'x,label\n1,\n2,\n'
    refused 'every feature is constant or empty' 'x,y,label\n1,,a\n1,,b\n'
    refused "has no column 'label'" 'x,y\n1,2\n'
    refused 'no features to learn from' 'x1,x2,label\n1,1,a\n2,2,b\n' "--ignore 'x*'"
    refused "--ignore names 'z'" 'x,label\n1,a\n2,b\n' '--ignore z'
    refused 'more than 256 classes' "x,label\n$(seq -f '1,%g' 300)"
    refused "'x' has more than 4096 different texts" "x,label\n$(seq -f 'c%g,a' 5000)"
    same "$(ls)" ''
}

@test "a failed stream or a full disk saves no model" {
    watch_features >features
    echo older >m
    fails 1 'train-sink: ' 'head -c -5 features | train-sink -o m'
    same "$(cat m*)" older
    fails 1 'No space left' 'train-sink -o /dev/full <features'
}

@test "a damaged model is refused" {
    train_on_children
    head -c -20 m >short
    sed s/taps/tops/ m >altered
    fails 1 'short is damaged: it is cut short' 'classify short'
    fails 1 'altered is damaged: its checksum does not match' 'classify altered'
    fails 1 '/dev/zero is not a model' 'classify /dev/zero'
    fails 1 'cannot read the model absent: No such file' 'bagtree absent'
    fails 2 'needs MODEL' classify
    change_model "m['version'] = 2"
    fails 1 'upgrade ethoduct' 'classify changed'
    for change in "m['columns'].pop()" "m['classes'].pop()" "m['classes'] = ['a', 'a']" \
        "m['classes'] = m['class_rows'] = []" "m['classifier'] += b'0'" "m['settings'] = 1"; do
        change_model "$change"
        fails 1 'changed is damaged' 'classify changed'
    done
}

@test "a later release may add to a model" {
    train_on_children
    change_model "m = {'format': 0, 'later': [1], **m, 'output_attributes': {'hint': 'x'}}"
    same "$(children | csv-src --label group | classify changed | with_frames "print(list(receive())[1]['attributes'])")" "{'hint': 'x'}"
}

# tests/fixtures/models/make wrote these.
@test "models of format 1 answer as they did when they were made" {
    for learner in bagtree rotation mlp bayes bayesnet svm svm-rbf; do
        csv-src "$FIXTURES/models/rows.csv" | classify "$FIXTURES/models/$learner.model" |
            csv-sink --columns p_a | awk -v learner=$learner 'NR > 1 { printf "%s %.3f\n", learner, $1 }'
    done | diff - "$FIXTURES/models/answers.txt"
}

@test "bagtree is light: no linear algebra, and under 20 MiB with a large model" {
    use_release_build
    run ! grep -qE 'lapack|blas|svm|linear' <(ldd "$BUILD/bin/bagtree")
    watch_features --duration 12h >features
    train-sink --learner forest --trees 40 -o m <features
    between "$(with_frames "
import resource, subprocess
subprocess.run(['bagtree', 'm'], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)" <features)" 1 20480
}

@test "training shows its progress on a terminal, and stops on a signal" {
    watch_features >features
    on_terminal 'timeout --foreground 2 train-sink --learner mlp --epochs 100000 --hidden 512 -o m <features' >shown || true
    grep -q 'training' shown
    grep -q 'stopped before the end of training' shown
    [[ ! -e m ]]
}
