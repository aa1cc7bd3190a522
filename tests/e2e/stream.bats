# The runtime over pipes, and the text sinks.
load helpers

odd_stream() {
    with_frames "
s = Stream('table', [column('t', 'time'), column('v', 'f32', shape=[2, 2], names=['a', 'b']), column('note', 'text')])
send('segment', subject='=cmd()', clock='unix')
s.block((1745877875782820401, [0.1, float('nan'), -2, 1e-9], 'say \"hi\", then'), (-2**63, [1, 2, 3, 4], None))
send('gap', start=SECOND, end=3 * SECOND, reason='sensor hole')
send('tick', t=4 * SECOND)
s.end()"
}

@test "csv-sink writes exact times, arrays and missing values, and text stays text" {
    same "$(odd_stream | csv-sink)" "t,v_a_0,v_a_1,v_b_0,v_b_1,note,subject
1745877875.782820401,0.1,,-2,1e-09,\"say \"\"hi\"\", then\",'=cmd()
,1,2,3,4,,'=cmd()"
}

@test "json-sink nests arrays and shows the other frames" {
    odd_stream | json-sink --frames >out
    same "$(sed -n 3p out)" '{"t":1745877875.782820401,"v":[[0.1,null],[-2,1e-09]],"note":"say \"hi\", then","subject":"=cmd()"}'
    same "$(jq -c 'select(.frame == "gap") | [.start, .end, .reason]' out)" '[1,3,"sensor hole"]'
}

@test "every kind of frame matches schemas/frames.json, with zlib's CRC" {
    echo 1745877875,1745877876,flap >coding.csv
    odd_stream | label coding.csv | with_frames "
import json, zlib
schema = json.load(open('$ROOT/schemas/frames.json'))
kinds = {'int': int, 'str': str, 'array': list, 'map': dict, 'float': float, 'bool': bool, 'bin': bytes}
def check(entries, wanted):
    assert set(entries) <= set(wanted), entries
    for key, kind in wanted.items():
        assert isinstance(entries.get(key), kinds[kind.rstrip('?')]) or (kind[-1] == '?' and entries.get(key) is None), key
seen = set()
for frame in receive():
    check(frame, {**schema['every_frame'], **schema['frames'][frame['frame']]})
    assert zlib.crc32(msgpack.packb(frame)[:-10]).to_bytes(4, 'little') == frame['crc']
    seen.add(frame['frame'])
    for c in frame['columns'] if frame['frame'] == 'header' else []:
        check(c, schema['column'])
        assert c['type'] in schema['column_types'] and c['role'] in schema['column_roles']
assert seen == set(schema['frames'])"
}

@test "a stream of format version 1 still opens" {
    same "$(csv-sink <"$FIXTURES/stream-v1.msgpack" | tail -n 1)" 1767258000.04,-0.034,-0.003,0.967,none,sim01,yes
}

@test "a stream cut anywhere fails, and leaves no file that looks whole" {
    sim-src watch --duration 100ms >whole
    echo earlier >out.csv
    for size in 0 1 200 420 600 $(($(wc -c <whole) - 52)) $(($(wc -c <whole) - 1)); do
        fails 1 'the input is' "head -c $size whole | csv-sink -o out.csv"
    done
    same "$(cat out.csv)" earlier
    same "$(grep -c '^1767' out.csv.partial)" 5
    tail -n 1 out.csv.partial | grep '^# PARTIAL: csv-sink: the input is cut short'
    fails 1 'cannot open absent.csv' 'acc-src absent.csv | csv-sink -o out.csv'
    same "$(grep -c '^1767' out.csv.partial)" 5
    fails 1 'written from a failed stream' 'acc-src out.csv.partial'
    same "$(head -c -1 whole | json-sink | tail -n 1 | jq .partial)" true
    csv-sink -o out.csv --columns t <whole
    same "$(wc -l <out.csv) $(echo out*)" '6 out.csv'
}

@test "corrupt, foreign, unordered and future streams are named" {
    sim-src watch --duration 10s >stream
    printf X | dd of=stream bs=1 seek=3000 conv=notrunc status=none
    fails 1 'frame 3 of the input is corrupt: its checksum' 'csv-sink <stream'
    fails 1 'not an ethoduct stream; start the pipeline with a source' 'echo t,x,y,z | csv-sink'
    with_frames "s = Stream('table', [column('v', 'f64')]); s.blocks = 1; s.block((1,))" >stream
    fails 1 'block 1 where block 0 should be' 'csv-sink <stream'
    with_frames "s = Stream('table', [column('v', 'f64')]); s.rows = 7; s.end()" >stream
    fails 1 'should have 7 rows, but 0 arrived' 'csv-sink <stream'
    with_frames "send('header', version=2)" >stream
    fails 1 'format version 2' 'csv-sink <stream'
}

@test "a failure reaches the last stage without pipefail, even from one of several streams" {
    fails 1 'csv-sink: stopped because acc-src failed: cannot open absent.csv' '(sim-src watch; acc-src absent.csv; sim-src watch) | csv-sink'
    fails 1 'stopped because sim-src failed: unknown option --sed1' 'sim-src watch --sed1 | csv-sink'
    fails 1 'cannot join two streams' '(sim-src watch; printf "a,b\n1,2\n" | csv-src) | csv-sink'
}

@test "bad usage exits with 2 and names the option" {
    fails 2 'needs KIND' sim-src
    fails 2 "must be one of watch, watch-paper, not 'clock'" 'sim-src clock'
    fails 2 '--duration must be a duration such as 2s' 'sim-src watch --duration 5'
    fails 2 '--rate must be from 1 to 10000' 'sim-src watch --rate 0'
    fails 2 '--seed must be a whole number' 'sim-src watch --seed 1.5'
    fails 2 '--seed needs a value' 'sim-src watch --seed'
    fails 2 "unexpected argument 'more'" 'sim-src watch more'
}

@test "a full disk is an error" {
    fails 1 'No space left on device' 'sim-src watch | csv-sink -o /dev/full'
    fails 1 'No space left on device' 'sim-src watch >/dev/full'
    fails 1 'File too large' 'ulimit -f 8; sim-src watch | csv-sink -o out.csv'
    [[ ! -e out.csv ]]
}

@test "a closed pipe ends every stage quietly, and files are owner-only" {
    sim-src watch --duration 10h 2>err | csv-sink 2>>err | head -n 1
    same "$(cat err)" ''
    sim-src watch --duration 1s | csv-sink -o out.csv
    same "$(stat -c %a out.csv)" 600
}

# Starts a source and a sink, and signals the source once rows have reached the file.
interrupt() {
    mkfifo frames
    sim-src watch --duration 100d "${@:2}" >frames &
    local source=$!
    csv-sink -o out.csv <frames 2>err &
    eventually grep -qs sim01 out.csv.partial
    kill "-$1" "$source"
    wait $!
}

@test "SIGTERM ends a live stream in success" {
    interrupt TERM --realtime
    grep -q sim01 out.csv
}

@test "SIGTERM fails a replay" {
    run -1 interrupt TERM
    grep 'stopped by SIGTERM' err
    [[ ! -e out.csv ]]
}

@test "a killed source fails the sink" {
    run -1 interrupt KILL --realtime
    grep 'was killed' err
    [[ ! -e out.csv ]]
}

@test "a terminal gets a table, and is not read as input" {
    on_terminal 'sim-src watch --duration 40ms' >screen
    same "$(head -n 3 screen | tr -s ' ')" '# synthetic samples, subject sim01, sim-src, UTC
 t x y z label
2026-01-01 09:00:00.000 -0.014 -0.011 1.010 none'
    run -2 on_terminal acc-src
    [[ $output == *"name an accelerometer's CSV export"* ]]
    run -2 on_terminal csv-sink
    [[ $output == *'pipe a source'* ]]
}

@test "a slow file shows a progress bar on a terminal only" {
    sim-src watch --duration 20min | csv-sink -o long.csv
    on_terminal 'acc-src long.csv | (sleep 1; cat >/dev/null)' | grep -E 'acc-src: reading \[#* *\] +[0-9]+%'
    same "$(acc-src long.csv 2>&1 >/dev/null)" ''
}

@test "sim-src repeats for a seed, and its mark survives a CSV capture" {
    cmp <(sim-src watch --duration 5s --seed 3) <(sim-src watch --duration 5s --seed 3)
    run -1 cmp <(sim-src watch --duration 5s --seed 3 | csv-sink) <(sim-src watch --duration 5s | csv-sink)
    sim-src watch --duration 5s | csv-sink -o capture.csv
    acc-src capture.csv | csv-sink | cmp - capture.csv
}

@test "the filter in docs/architecture.md builds and works" {
    # shellcheck disable=SC2016
    sed -n '/^```c$/,/^```$/{/```/d;p}' "$ROOT/docs/architecture.md" >magnitude.c
    read -ra flags < <(make -s -C "$ROOT" flags)
    cc magnitude.c -I"$ROOT/lib" "$BUILD/libethoduct.a" "${flags[@]}" -o magnitude
    same "$(printf 't,x,y,z\n0,0,0.6,0.8\n' | acc-src | ./magnitude --bias 0.25 | csv-sink)" $'t,magnitude\n0,0.75'
}
