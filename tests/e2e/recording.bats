load helpers

# Two wearers, with a gap, ticks and missing values.
eventful() {
    with_frames "
s = Stream('samples', [column('t', 'time'), column('x', 'f32', role='signal'), column('label', 'text')])
for subject in 'ab':
    send('segment', subject=subject, clock='unix', zone='Europe/Paris', rate=1.0)
    s.block(*[(i * SECOND, i / 4, None if i % 3 else 'flap') for i in range(40)])
    send('tick', t=45 * SECOND)
    send('gap', start=40 * SECOND, end=60 * SECOND, reason='sensor hole')
    s.block((60 * SECOND, float('nan'), 'rock'))
s.end()"
}

count_rows() {
    json-sink --frames | jq -n -r '[inputs] |
        "\(map(select(.frame | not)) | length) \(map(.lost_rows // 0) | add)"'
}

@test "a replay is the stream that was recorded, however it is rotated" {
    eventful | json-sink --frames >wanted
    eventful | rec-sink plain.rec
    eventful | rec-sink sized.rec --rotate-size 2K
    eventful | rec-sink timed.rec --rotate-time 30s
    for name in plain sized timed; do
        rec-src $name.rec | json-sink --frames | cmp - wanted
        rec-src $name.rec* | json-sink --frames | cmp - wanted
    done
    same "$(stat -c %a ./*.rec* | sort -u)" 600
    between "$(stat -c %s sized.rec* | sort -n | tail -1)" 1000 2048
    same "$(rec-src timed.rec.part000002 | csv-sink --columns t | sed -n '2p;$p' | xargs)" '30 39'
}

@test "version 1 still opens, and a later version is refused by name" {
    rec-src "$FIXTURES/version-1.rec" | json-sink --frames | cmp - <(eventful | json-sink --frames)
    with_frames "
import zlib
head = struct.pack('<4s2H60x', b'\x89EDR', 2, 72)
open('new.rec', 'wb').write(head + struct.pack('<I', zlib.crc32(head)))"
    fails 1 'has version 2' 'rec-src new.rec'
}

@test "nothing is overwritten: a second run follows the first" {
    sim-src watch --duration 1s | rec-sink a.rec
    cp a.rec before
    sim-src watch --duration 2s | rec-sink a.rec
    cmp a.rec before
    same "$(rec-src a.rec | count_rows)" '150 0'
    seq 100 >notes
    fails 1 'not a recording' 'sim-src watch | rec-sink notes'
    fails 1 'holds no recording' 'rec-src notes'
    fails 1 'cannot read' 'rec-src absent'
}

@test "after kill -9 the rows read back, marked as cut short" {
    mkfifo input
    rec-sink a.rec <input &
    exec 4>input
    sim-src watch --duration 1s | head -c -20 >&4
    sleep 1
    kill -9 $!
    fails 1 'a.rec is cut short' 'rec-src a.rec | csv-sink -o a.csv'
    same "$(grep -c sim01 a.csv.partial)" 50
    sim-src watch --duration 1s | rec-sink a.rec
    same "$(rec-src a.rec --salvage | count_rows)" '100 0'
}

@test "a failed stream replays as failed" {
    fails 1 'cut short' 'sim-src watch --duration 1h | head -c 1000000 | rec-sink a.rec'
    fails 1 'since its input failed' 'rec-src a.rec | csv-sink'
}

@test "damage anywhere costs only the blocks that it touches, and they are counted" {
    sim-src watch --subjects 3 --duration 1min | rec-sink a.rec
    rec-src a.rec | csv-sink | sort >all
    size=$(stat -c %s a.rec)
    for at in 0 700 $((size / 3)) $((size / 2)) $((size - 40000)); do
        cp a.rec b.rec
        head -c 2000 /dev/zero | dd of=b.rec bs=2000 seek="$at" oflag=seek_bytes conv=notrunc status=none
        fails 1 'rows are lost' 'rec-src b.rec'
        read -r rows lost < <(rec-src b.rec --salvage | count_rows)
        same $((rows + lost)) 9000
        between "$lost" 1 2732
        same "$(rec-src b.rec --salvage | csv-sink | sort | comm -23 - all)" ''
    done
    printf X | dd of=a.rec bs=1 seek=100 conv=notrunc status=none
    rec-src a.rec 2>told | csv-sink | sort | cmp - all
    grep 'fails a checksum near byte 0' told
}

@test "a range takes only its rows, and minds only its own parts" {
    sim-src watch --duration 4min | rec-sink a.rec --rotate-time 1min
    sim-src watch --duration 4min | csv-sink | sed -n '1p;9502,10001p' >wanted
    rm a.rec.part000002
    fails 1 '3000 rows are lost' 'rec-src a.rec'
    fails 1 'is missing' 'rec-src a.rec --from 90s'
    rec-src a.rec --from 190s --to 200s | csv-sink | cmp - wanted
    rec-src a.rec --from '2026-01-01 09:03:10' --to 1767258200 | csv-sink | cmp - wanted
    rm a.rec.part000004
    fails 1 'the part after' 'rec-src a.rec --from 130s'
    fails 2 'must be a date' 'rec-src a.rec --from noon'

    eventful | rec-sink paris.rec
    same "$(rec-src paris.rec --from '1970-01-01 01:00:30' --to 35s | count_rows)" '10 0'
}

@test "--realtime takes as long as the rows did" {
    sim-src watch --duration 1s | rec-sink a.rec
    start=$(date +%s%3N)
    rec-src a.rec --realtime | csv-sink | cmp - <(rec-src a.rec | csv-sink)
    between $(($(date +%s%3N) - start)) 980 60000
}
