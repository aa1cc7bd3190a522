load helpers

# tone RATE START END HZ [HOLE_START HOLE_END]: a sine wave, as a function of Unix time.
tone() {
    with_frames "
import math
rate, start, end, hz, *hole = map(float, '$*'.split())
s = Stream('samples', [column('t', 'time'), column('x', 'f32', role='signal')])
send('segment', clock='unix', rate=rate)
times = [start + i / rate for i in range(round((end - start) * rate))]
s.block(*[(round(t * SECOND), math.sin(2 * math.pi * hz * t)) for t in times
          if not (hole and hole[0] <= t < hole[1])])
s.end()"
}

# The largest distance of a column from a sine wave, away from the ends.
error_of() {
    awk -F, -v column="$1" -v hz="$2" 'NR > 1 && $1 > 1 && $1 < 9 {
        error = $column - sin(2 * 3.14159265358979 * hz * $1); error *= error
        if (error > worst) worst = error; rows++ } END { if (rows > 300) print sqrt(worst) }'
}

@test "samples with unrelated stamps line up, neither dulled nor aliased" {
    merge --rate 50 a=<(tone 50 0 10 18) b=<(tone 57 0.013 10 18) c=<(tone 200 0.002 10 40) |
        csv-sink >merged
    same "$(head -1 merged)" t,a_x,b_x,c_x
    between "$(error_of 2 18 <merged)" 0 0.000001
    between "$(error_of 3 18 <merged)" 0 0.01
    between "$(error_of 4 0 <merged)" 0 0.01
}

@test "a hole in one input is missing, and a hole in all is a gap" {
    merge a=<(tone 50 0 10 1 2 5) b=<(tone 50 0 10 1 4 6) >merged
    same "$(csv-sink <merged | awk -F, '$2 == "" { a++ } $3 == "" { b++ } END { print a, b, NR }')" '100 50 451'
    same "$(json-sink --frames <merged | jq -c 'select(.frame == "gap") | [.start, .end]')" '[4,5]'
}

@test "the result depends neither on blocks nor on which input is slow" {
    tone 50 0 30 3 7 9 >a
    tone 61 0.4 28 5 8 12 >b
    merge a=a b=b | json-sink --frames >wanted
    merge a=<(with_frames 'reblock(7)' <a) b=<(with_frames 'reblock(1)' <b) |
        json-sink --frames | cmp - wanted
    merge --patience 50ms a=<(head -c 300 a && sleep 0.5 && tail -c +301 a) --in b=- <b |
        json-sink --frames | cmp - wanted
}

@test "recordings pair up, with one label" {
    merge a=<(sim-src watch --subjects 2 --duration 1min) \
        b=<(sim-src watch --subjects 2 --duration 50s --seed 2) |
        csv-sink --columns t,a_x,label,subject | tail -n +2 |
        cmp - <(sim-src watch --subjects 2 --duration 1min | csv-sink --columns t,x,label,subject | tail -n +2)
    merge a=<(tone 50 100 110 1 && tone 50 0 10 1) b=<(tone 50 100 110 1 && tone 50 0 10 1) |
        csv-sink >merged
    same "$(grep -c '^[0-9.]*,[^,]\+,[^,]\+$' merged)" 1000
}

@test "merged windows give the features of each input's own" {
    for seed in 1 2; do sim-src watch --seed $seed --duration 1min | window 2s >wrist$seed; done
    merge a=wrist1 b=wrist2 | wvfeat --set paper | csv-sink --columns t,b_y_var | tail -n +2 >after
    merge a=<(wvfeat --set paper <wrist1) b=<(wvfeat --set paper <wrist2) --offset b=0.7s |
        csv-sink --columns t,b_y_var | tail -n +2 | cmp - after
    wvfeat --set paper <wrist2 | csv-sink --columns t,y_var | tail -n +2 | cmp - after
}

@test "markers hold, intervals end, and none is hidden by another" {
    printf 't,event\n0.03,go\n0.031,beep\n' >marks.csv
    with_frames "
s = Stream('episodes', [column('t', 'time'), column('t_end', 'time'), column('class', 'text')])
send('segment', clock='unix')
s.block((SECOND // 50, SECOND // 20, 'flap'))
s.end()" >bouts
    merge a=<(tone 50 0 0.1 1) m=<(csv-src marks.csv) e=bouts --offset m=0 |
        csv-sink --columns m_event,e_class >merged
    same "$(xargs <merged)" 'm_event,e_class , ,flap go,flap beep, beep,'
}

@test "one source can feed a dense and a sparse input" {
    use_release_build
    mkfifo dense sparse
    sim-src watch --duration 2h --out dense --out sparse &
    merge a=dense b=<(window 1h --not-worn 0 <sparse | with_frames "
for frame in receive():
    frame.pop('crc')
    if frame['frame'] == 'header':
        frame.update(schema='table', columns=frame['columns'][:2], attributes={})
    if frame['frame'] == 'block':
        frame['columns'] = frame['columns'][:2]
    send(**frame)") | csv-sink --columns b_t | uniq -c | xargs >counts
    same "$(<counts)" '1 b_t 180000 1767258000 180000 1767261600'
}

@test "a live rig goes on without a silent input, and takes it back" {
    mkfifo left right
    sim-src watch --realtime --out left &
    sim-src watch --realtime --out right &
    merge --patience 300ms left=left right=right 2>told | csv-sink --columns left_x,right_x >got &
    eventually grep -q '[0-9],.*[0-9]' got
    kill -STOP %2
    eventually grep -q '[0-9],$' got
    kill -CONT %2
    eventually bash -c "tail -1 got | grep -q '[0-9],.*[0-9]'"
    kill %1 %2
    wait %3
    grep 'right is silent' told
    grep 'right is back' told
}

@test "inputs that cannot be aligned are refused" {
    sim-src watch --duration 4s >unix
    printf 't,x,y,z\n0,0,0,1\n0.02,0,0,1\n' | acc-src >relative
    fails 1 'the clocks cannot be compared' 'merge a=unix b=relative'
    fails 1 'no time in common' 'merge a=unix b=unix --offset b=1h'
    fails 1 'all before window' 'merge a=unix b=<(window 2s <unix)'
    fails 1 'differ in their window' 'merge a=<(window 1s <unix) b=<(window 2s <unix)'
    fails 1 'b: the input is cut short' 'merge a=unix b=<(head -c 2000 unix)'
    fails 2 'two inputs are named a' 'merge a=unix a=unix'
    fails 2 'name each input' 'merge unix'
}

@test "the three Goodwin sensors keep the variance that each has alone" {
    need_data smm-goodwin-study1
    use_release_build
    sensor() {
        acc-src --zero 236,273,245 --counts-per-g 58 "$DATA"/smm-goodwin-study1/URI-001-01-25-08/*"$1"*
    }
    mean() {
        window 2s | wvfeat --set paper | csv-sink --columns "$1" |
            awk 'NR > 1 { sum += $1 } END { if (NR > 1300) print sum / (NR - 1) }'
    }
    alone=$(sensor Right | mean x_var)
    merged=$(merge left=<(sensor Left) right=<(sensor Right) trunk=<(sensor Trunk) | mean right_x_var)
    between "$(awk "BEGIN { print $merged / $alone }")" 0.98 1.02
}

@test "unruly streams merge in order, whatever their blocks" {
    /usr/bin/python3 -B "$BATS_TEST_DIRNAME/unruly.py" 25
}

@test "no row is lost when a clock steps back, and inputs that share the step stay together" {
    stepping() {
        awk -v back="$1" 'BEGIN { print "t,x,y,z"
            for (i = 0; i < 1000; i++) printf "%.2f,0,0,1\n", i / 50 - (i < 500 ? 0 : back) }' | acc-src
    }
    counts() {
        csv-sink --columns a_z,b_z | awk -F, 'NR > 1 { a += $1 != ""; b += $2 != "" } END { print a, b, NR - 1 }'
    }
    merge --rate 50 a=<(stepping 3) b=<(stepping 3) >merged
    same "$(counts <merged)" '1000 1000 1000'
    same "$(json-sink --frames <merged | jq -c 'select(.frame == "gap") | [.start, .end, .reason]')" \
        '[10,7,"clock jump"]'
    same "$(merge --rate 50 a=<(stepping 1) b=<(stepping 0) | counts)" '1000 1000 1099'
}

@test "a live rig goes on without an input that has not started" {
    mkfifo left right odd
    sim-src watch --realtime --out left &
    exec 5<>right 6<>odd
    merge --patience 50ms left=left right=right odd=odd 2>told >merged &
    eventually grep -q 'odd has not started' told
    sim-src watch --realtime --out right &
    eventually bash -c "csv-sink --columns left_x,right_x <merged 2>&1 | grep -q '[0-9],$'"
    eventually grep -q 'right is back' told
    printf 't,event\n0,go\n' | csv-src >&6
    eventually grep -q 'odd started too late' told
    kill %3
}
