load helpers
load episodes

runs() {
    bouts "$@" | csv-sink --columns t,t_end,class,episode | tail -n +2 | xargs
}

events() {
    bouts | json-sink --frames | jq -r 'if .frame == "tick" then "tick \(.t)"
        elif .frame == "gap" then "\(.reason) \(.start)-\(.end)"
        elif .class then "\(.class) \(.t)-\(.t_end)" else empty end' | paste -sd,
}

@test "pauses are bridged, then short episodes are dropped" {
    predictions 'windows(0, "nfnfnnfnnrr")' >stream
    same "$(runs --merge-gap 2s --min-length 3s <stream)" '2,8,flap,1 18,22,rock,2'
    same "$(runs --merge-gap 0 --min-length 0 <stream)" '2,4,flap,1 6,8,flap,2 12,14,flap,3 18,22,rock,4'
    same "$(runs --column label <stream)" '2,4,flap,1 6,8,flap,2 12,14,flap,3 18,22,rock,4'
    same "$(runs --background none --background flap <stream)" '18,22,rock,1'
}

@test "flicker is one episode with each class's own time, and a steady change is a new one" {
    same "$(predictions 'windows(0, "fbfffbrrr")' | runs --min-length 5s --min-change 5s)" \
        '0,2,flap,1 2,4,flap-rock,1 4,10,flap,1 10,12,flap-rock,1 12,18,rock,2'
}

@test "an overlapping window stands for the hop around its centre" {
    same "$(LENGTH=4 HOP=1 predictions 'windows(0, "ffnnnrrnnnf")' | runs --merge-gap 0 --min-length 0)" \
        '0,3.5,flap,1 6.5,8.5,rock,2 11.5,14,flap,3'
}

@test "no episode crosses a gap, a hole, a missing class, a clock jump or a recording" {
    predictions '
windows(0, "f"); gap(3, 10, "not worn"); windows(10, "f"); windows(13, "f??f"); windows(1, "f")
send("segment"); windows(3, "f")' >stream
    same "$(runs --merge-gap 1min --min-length 0 <stream)" \
        '0,2,flap,1 10,12,flap,2 13,15,flap,3 19,21,flap,4 1,3,flap,5 3,5,flap,1'
    same "$(bouts <stream | json-sink --frames | jq -r 'select(.reason) | "\(.reason) \(.start) \(.end)"' | paste -sd,)" \
        'not worn 2 10,no data 12 13,not labelled 15 19,clock jump 21 1'
}

@test "a stream without episodes has no rows but tells the time observed" {
    predictions 'windows(30, "n" * 900)' >stream
    same "$(events <stream)" 'tick 30,tick 900,tick 1800,tick 1830'
    same "$(bouts <stream | csv-sink)" t,t_end,class,duration,episode
}

@test "ticks end an episode when a live stream falls silent, and silence is not observed" {
    same "$(predictions 'windows(0, "nff"); tick(7); tick(20); tick(70); gap(6, 80, "not worn")' | events)" \
        'tick 0,tick 2,flap 2-6,tick 6,no data 6-70,not worn 70-80'
}

@test "a live episode, and the quiet time after it, are written before the stream ends" {
    predictions '
import os, time
windows(0, "fffnn")
for _ in range(400):
    if os.path.exists("out") and ":10.0}" in open("out").read().partition("flap")[2]:
        break
    time.sleep(0.05)
else:
    sys.exit(1)' | bouts --merge-gap 2s | json-sink --frames >out
}

@test "samples' labels add up to the same time as their rows, however they are cut into blocks" {
    sim-src watch --duration 20min >stream
    bouts --column label <stream | json-sink >whole
    with_frames 'reblock(977)' <stream | bouts --column label | json-sink | cmp - whole
    same "$(jq -s 'map(.duration // 0) | add * 50 | round' whole)" \
        "$(csv-sink --columns label <stream | grep -c 'flap\|rock')"
}

@test "a table's participants are kept apart" {
    same "$(with_frames '
s = Stream("predictions", [column("t", "time"), column("subject", "text"), column("predicted", "text")])
s.block(*[(i * SECOND, "ab"[i // 5], "flap") for i in range(10)])
s.end()' | bouts | csv-sink | xargs)" 't,t_end,class,duration,episode,subject 0,5,flap,5,1,a 5,10,flap,5,1,b'
}

@test "slow rows of an unknown rate are not all gaps, and rows behind a tick are not lost" {
    same "$(with_frames '
s = Stream("predictions", [column("t", "time"), column("predicted", "text")])
s.block(*[(i * 10 * SECOND, name) for i, name in enumerate(["none", "none", "flap", "flap"])])
s.end()' | runs)" 20,40,flap,1
    same "$(predictions 'windows(0, "nn"); tick(600); windows(4, "ff")' | runs)" 4,8,flap,1
}

@test "the wrong input is explained" {
    fails 1 'put window 2s | wvfeat | bagtree before it' 'sim-src watch | bouts'
    fails 1 'add --column label' 'sim-src watch | bouts'
    fails 1 "'mood'" 'sim-src watch | bouts --column mood'
    fails 2 'give --merge-gap to bouts' 'sim-src watch | bouts --column label | bouts --merge-gap 1s'
    predictions 'windows(9e9, "f")' >far
    fails 1 'outside the years' 'bouts <far'
    predictions 'windows(0, [str(i) for i in range(1001)])' >many
    fails 1 'more than 1000 classes' 'bouts <many'
}

@test "a watch that lies still on a live stream is not worn, minute by minute" {
    with_frames '
s = Stream("samples", [column("t", "time"), column("label", "text")] + [column(c, "f32", role="signal", unit="g") for c in "xyz"])
send("segment", rate=10.0)
for second in range(300):
    s.block(*[(second * SECOND + i * SECOND // 10, "none", 0, 0, 1) for i in range(10)])
    send("tick", t=(second + 1) * SECOND)
s.end()' | window 2s --hop 1s --not-worn 1min | bouts --column label | json-sink --frames >frames
    same "$(jq -rs 'map(.reason // empty) | unique[]' frames)" 'not worn'
    between "$(jq -s 'map(select(.reason)) | length' frames)" 4 6
    between "$(jq -s 'map(select(.reason) | .end - .start) | add' frames)" 298 300
}
