load helpers

check() {
    with_frames "from signals import *
$1"
}

@test "input on the grid passes bit for bit, and N * 100 samples give N windows" {
    check "
draw = random.Random(1)
values = array.array('f', [draw.gauss(0, 1) for _ in range(1000)]).tolist()
for rounding in (0, 240):  # as in Unix seconds that went through a double
    rows = [(stamp(i / 50) + i % 2 * rounding, x, -x, 1.0) for i, x in enumerate(values)]
    out = window(rows)
    assert [x for row in out.rows for x in row['samples'][0]] == values
    assert [(r['t'], r['t_end']) for r in out.rows] == [(stamp(t), stamp(t + 2)) for t in range(0, 20, 2)]
assert len(window(rows[:-1]).rows) == 9 and window(rows[:1]).rows == window([]).rows == []
out = window(rows, options='2s --hop 500ms')
assert [row['samples'][0] for row in out.rows] == [values[i : i + 100] for i in range(0, 901, 25)]
assert out.header['attributes'] == {'rate': '50', 'window': '2', 'hop': '0.5'}
assert window(rows, options='1s --hop 7s').starts() == [0, 7, 14]"
}

@test "every source rate keeps its pass band and all its windows" {
    for level in base avx2 avx512; do
        ETHODUCT_SIMD=$level check "
for rate, hz in [(10, 4.1), (12.5, 5), (20, 8.3), (32, 13), (49.5, 17), (50.5, 17), (58, 17), (100, 17), (833, 17), (3200, 17)]:
    out = window(rows_of(even(rate, 8), tone(hz)))
    assert len(out.rows) == 4 and not out.gaps, rate
    assert out.error(tone(hz)) < 0.01, (rate, out.error(tone(hz)))
    assert {y for row in out.rows for y in row['samples'][1]} == {0.25}"
    done
}

@test "nothing aliases" {
    check "
for rate, hz in [(100, 40), (100, 27), (100, 49), (58, 28), (104, 45), (200, 90), (3200, 1210), (3200, 60)]:
    left = window(rows_of(even(rate, 8), tone(hz))).error(lambda t: 0)
    assert left < 0.002, (rate, hz, left)
times = even(100, 20)
assert window(rows_of(jittered(100, 20, 0.1), tone(40))).amplitude(10) < 0.02
assert window(rows_of(times, tone(40), jittered(100, 20, 0.3))).amplitude(10) < 0.002
assert window(rows_of(even(20, 20), tone(7))).amplitude(13) < 0.002"
}

@test "the first and last points are right too" {
    check "
for rate in (20, 58, 100):
    rows = window(rows_of(even(rate, 4), tone(1))).rows
    got = rows[0]['samples'][0] + rows[1]['samples'][0]
    assert max(abs(x - tone(1)(i / 50)) for i, x in enumerate(got)) < 0.03, rate"
}

@test "uneven stamps are believed, at any output rate" {
    check "
for rate, jitter in [(20, 0.025), (50, 0.2), (58, 0.2), (104, 0.2)]:
    out = window(rows_of(jittered(rate, 10.5, jitter)))
    assert len(out.rows) == 5 and not out.gaps and out.error() < 0.025, (rate, out.error())
for rate in (12.5, 30, 200):
    assert window(rows_of(even(58, 10)), options=f'2s --rate {rate}').error(rate=rate) < 0.005"
}

@test "the rate is measured, whatever the segment says, and followed when it changes" {
    check "
for nominal in (None, 0.0, 5.0, 100.0, 3200.0):
    out = window(dict(frame='segment', rate=nominal), rows_of(even(99, 10)))
    assert len(out.rows) == 5 and out.error() < 0.005, nominal
for first, then in [(100, 58), (58, 100), (20, 100), (100, 20), (50, 400), (400, 50), (10, 3200)]:
    out = window(rows_of(even(first, 6) + even(then, 10, 6), tone(1)))
    assert len(out.rows) == 8 and not out.gaps and out.error(tone(1)) < 0.05, (first, then, out.error(tone(1)))
out = window(rows_of(even(20, 4) + even(100, 10, 4), tone(40)))
assert max(abs(x) for t, x in out.points() if t > 6) < 0.002"
}

@test "shared stamps and bursts are spread out, and are not holes" {
    check "
for rate, burst in [(50, 2), (100, 3), (50, 10), (50, 50), (100, 100), (20, 200), (800, 800)]:
    times = even(rate, 30)
    for spacing in (0, 2e-5):
        stamps = [times[i - i % burst + burst - 1] - spacing * (~i % burst) for i in range(len(times))]
        out = window(rows_of(times, stamps=stamps))
        assert len(out.rows) == 15 and not out.gaps and out.error() < 0.02, (rate, burst, out.error())
draw, times = random.Random(1), even(50, 60)
for burst in (10, 50):
    delays = [draw.uniform(0, 0.06) for _ in times]
    out = window(rows_of(times, stamps=[times[i - i % burst + burst - 1] + delays[i // burst] for i in range(3000)]))
    assert len(out.rows) >= 29 and not out.gaps
    for row in out.rows:
        x = row['samples'][0]
        assert 11 <= sum(a * b < 0 for a, b in zip(x, x[1:])) <= 13"
}

@test "a stall that is made up for is no hole, but a lost burst is" {
    check "
times = even(50, 12)
out = window(rows_of(times, stamps=[5.6 if 5 < t < 5.6 else t for t in times]))
assert len(out.rows) == 6 and not out.gaps and out.error() < 1e-3
kept = [i for i in range(600) if i // 10 != 30]
out = window(rows_of([i / 50 for i in kept], stamps=[(i - i % 10 + 9) / 50 for i in kept]))
assert out.gaps == [('sensor hole', 6, 6.2)], out.gaps"
}

@test "stamps that run slightly backwards, and wild ones, make no gap" {
    check "
times = even(50, 12)
for error in (-0.03, -0.1, 1, -1, 86400, -1.7e9, 2e9):
    out = window(rows_of(times, stamps=[t + error * (i % 170 == 5) for i, t in enumerate(times)]))
    assert len(out.rows) == 6 and not out.gaps and out.error() < 1e-3, (error, out.error())
out = window(rows_of(times, stamps=[t - 0.1 * (t > 5) for t in times]))
assert len(out.rows) == 5 and not out.gaps
for wild in (0, 1, len(times) - 1):
    for error in (-1e9, 1e9):
        out = window(rows_of(times, stamps=[t + error * (i == wild) for i, t in enumerate(times)]))
        assert len(out.rows) >= 5 and not out.gaps and out.error() < 1e-3, (wild, error, out.gaps)
rows = rows_of(times)
for i, t in [(100, -(2**63)), (200, 2**63 - 1), (300, 1 - 2**63)]:
    rows[i] = (t, *rows[i][1:])
assert len(window(rows).rows) == 6"
}

@test "holes and jumps become gaps, and nothing is carried across one" {
    check "
for rate in (20, 50, 100):
    for step, reason in [(0.3, 'sensor hole'), (600, 'sensor hole'), (3600, 'sensor hole'), (-0.5, 'clock jump'), (-3600, 'clock jump'), (1e8, 'clock jump')]:
        out = window(rows_of(even(rate, 5), lambda t: 1), rows_of(even(rate, 4, 5 + step), lambda t: 2))
        assert out.gaps == [(reason, 5, 5 + step)], out.gaps
        assert out.starts() == [0, 2, 5 + step, 7 + step]
        assert [set(row['samples'][0]) for row in out.rows] == [{1}, {1}, {2}, {2}]
gap = dict(frame='gap', start=stamp(3), end=stamp(4), reason='dropped in transit')
out = window(rows_of(even(50, 3)), gap, rows_of(even(50, 3, 4)), dict(frame='segment'), rows_of(even(50, 3, 7)))
assert out.starts() == [0, 4, 7] and out.gaps == [('dropped in transit', 3, 4)]
assert window(rows_of(even(50, 20), stamps=[0] * 1000)).rows == []"
}

@test "a few missing values are bridged, and many are a hole" {
    check "
for bad in (math.nan, math.inf):
    out = window(rows_of(even(50, 12), lambda t: bad if round(t * 50) in (130, 131, 300) else t))
    assert len(out.rows) == 6 and not out.gaps and out.error(lambda t: t) < 1e-5
out = window(rows_of(even(100, 12), lambda t: math.nan if 4 <= t < 6 else t))
assert out.gaps == [('sensor hole', 4, 6)] and out.starts() == [0, 2, 6, 8, 10]
assert window(rows_of(even(50, 5), lambda t: math.nan)).events[1:] == []"
}

@test "any number of signals, the majority of each text, and the first of other columns" {
    check "
columns = signal_columns('abcde', None) + [column('label', 'text'), column('n', 'i64'), column('pair', 'f64', shape=[2])]
labels = ['a'] * 30 + ['b'] * 40 + ['a'] * 30 + [None] * 51 + ['a'] * 49 + ['b'] * 50 + ['a'] * 50 + [None] * 40 + ['c'] * 60
for repeat in (1, 4):
    rows = [(stamp(i / 50 / repeat), 1, 2, 3, 4, 5, labels[i // repeat], i // repeat, [i // repeat, 7]) for i in range(400 * repeat)]
    out = window(rows, columns=columns)
    assert [(r['label'], r['n'], r['pair']) for r in out.rows] == [('a', 0, [0, 7]), (None, 100, [100, 7]), ('b', 200, [200, 7]), ('c', 300, [300, 7])]
    assert out.rows[1]['samples'] == [[value] * 100 for value in (1, 2, 3, 4, 5)]
    assert out.header['columns'][-1]['names'] == list('abcde')"
}

@test "time not worn is a gap from its start; a still or sleeping wearer is kept" {
    check "
def run(*parts, options=''):
    return window(*parts, options='2s --rate 10 ' + options)
for noise in (0, 0.004):
    out = run(moving(10, 0), lying(1900, 10, noise=noise), moving(10, 1910))
    assert out.gaps == [('not worn', 10, 1910)] and len(out.rows) == 10, out.gaps
    assert [kind for kind, _ in out.events] == ['segment'] + ['row'] * 5 + ['gap'] + ['row'] * 5
out = run(moving(10, 0), lying(1500, 10), moving(2, 1510), lying(600, 1512))
assert not out.gaps and out.starts() == list(range(0, 2112, 2))
assert not run(lying(2000, 0, breathing=0.01)).gaps
assert not run(lying(2000, 0), options='--not-worn 0').gaps
assert not window(lying(2000, 0), options='2s --rate 10', columns=signal_columns(unit='deg')).gaps
out = run(moving(10, 0), lying(100, 10), moving(10, 110), options='--not-worn 1min --hop 500ms')
assert out.gaps == [('not worn', 11.5, 108.5)], out.gaps"
}

@test "time not worn goes on across holes and knocks, and for noisy and coarse sensors" {
    check "
def gaps(*parts):
    return window(*parts, options='2s --not-worn 1min').gaps
assert gaps(lying(40, 0, 50), lying(40, 50, 50)) == [('not worn', 0, 40), ('sensor hole', 40, 50), ('not worn', 50, 90)]
assert gaps(lying(20, 0, 50), lying(20, 500, 50)) == [('sensor hole', 20, 500)]
assert gaps(lying(40, 0, 50), dict(frame='segment'), lying(40, 40, 50)) == []
assert gaps(lying(70, 0, 50), moving(2, 70, 50), lying(20, 72, 50)) == [('not worn', 0, 70), ('not worn', 72, 92)]
assert gaps(lying(70, 0, 50), moving(20, 70, 50), lying(20, 90, 50)) == [('not worn', 0, 70)]
assert window(lying(1900, 0, 25, noise=0.011), options='2s').gaps == [('not worn', 0, 1900)]
assert gaps(lying(600, 0, 100, noise=0.012)) == [('not worn', 0, 600)]
for options in ('2s', '2s --hop 40ms', '200ms', '1min'):
    out = window(lying(600, 0, 12.5, noise=0.006), options=options + ' --not-worn 9min')
    assert out.gaps == [('not worn', 0, 600)], (options, out.gaps)
assert gaps([(t, x + 0.01 * (t // (40 * SECOND) % 2), y, z) for t, x, y, z in lying(600, 0, 50)]) == []
assert gaps([(t, *(round(v * 64) / 64 for v in rest)) for t, *rest in lying(600, 0, 32)]) == [('not worn', 0, 600)]"
}

@test "a backlog that arrives at once keeps its length" {
    check "
for seconds in (1, 4, 10):
    backlog = rows_of(even(50, seconds), stamps=[seconds - 0.02] * 50 * seconds)
    out = window(backlog, rows_of(even(50, 12 - seconds, seconds)))
    assert out.starts() == [0, 2, 4, 6, 8, 10] and not out.gaps, (seconds, out.starts())"
}

@test "a sleeping logger's zeros are a hole" {
    awk 'BEGIN { print "t,x,y,z"; for (i = 0; i < 1500; i++) print i / 50 ",0,0," (i < 500 || i >= 1000) }' >asleep.csv
    same "$(acc-src asleep.csv | window 2s | json-sink --frames | jq -c 'select(.frame == "gap") | [.reason, .start, .end]')" '["sensor hole",10,20]'
    same "$(acc-src asleep.csv --gravity removed | window 2s | json-sink | wc -l)" 15
}

@test "ticks tell how far the windows have come, and a long silence ends the run" {
    check "
def tick(seconds):
    return dict(frame='tick', t=stamp(seconds))
out = window(tick(-1), rows_of(even(100, 6)), tick(6), tick(9), tick(10), rows_of(even(100, 2, 12)))
assert [value if kind == 'tick' else kind for kind, value in out.events[1:]] == [-1, 'row', 'row', 4, 'row', 9, 10, 'gap', 'row'], out.events
assert window(moving(4, 0, 50), lying(10, 4, 50), tick(14), tick(20)).ticks == [4]
times, parts = even(50, 10), []
for second in range(10):
    parts += [rows_of(times[second * 50 :][:50], stamps=[second + 0.98] * 50), tick(second + 1.5)]
out = window(*parts)
assert len(out.rows) == 5 and not out.gaps"
}

@test "live, a window comes with its last sample, or with the stated look-ahead" {
    check "
for rate, look_ahead in [(50, 0), (100, 0.26), (58, 0.28), (20, 0.65)]:
    rows = rows_of([t for t in even(rate, 5) if t <= 3.98 + look_ahead + 1e-9])
    kinds = [kind for kind, _ in window(rows, dict(frame='tick', t=rows[-1][0])).events]
    assert kinds == ['segment', 'row', 'row', 'tick'], (rate, kinds)"
}

@test "whatever the clock does, block cuts change nothing and windows keep clear of gaps" {
    check "
for seed in range(12):
    parts = troubled(seed)
    settings = dict(options='1s --hop 400ms --not-worn 3s', columns=signal_columns() + [column('label', 'text')])
    out = window(*parts, **settings)
    for block in (1, 37):
        assert window(*parts, block=block, **settings).events == out.events, (seed, block)
    assert out.rows and all(math.isfinite(x) for row in out.rows for x in row['samples'][0])
    for (kind, row), (next_kind, gap) in zip(out.events, out.events[1:]):
        if (kind, next_kind) == ('row', 'gap') and gap[0] in ('sensor hole', 'not worn'):
            assert row['t_end'] <= stamp(gap[1] + 0.11) and gap[1] <= gap[2], (seed, gap)"
}

@test "memory stays small over a long still stretch with a short hop" {
    use_release_build
    awk 'BEGIN { print "t,x,y,z"; for (i = 0; i < 200000; i++) print i / 50 ",0,0,1" }' | acc-src >still
    (ulimit -d 20000 && window 2s --hop 20ms <still >windows 2>note)
    grep -q "left out 66.7 min" note
    same "$(json-sink --frames <windows | jq -c 'select(.frame == "gap") | [.reason, .start, .end]')" '["not worn",0,4000]'
}

@test "bad options and streams are refused" {
    fails 2 'the length must be 2 to' 'sim-src watch | window 1ms'
    fails 2 'the hop must be 1 to' 'sim-src watch | window 2s --hop 0'
    fails 2 'the length must be 2 to' 'sim-src watch | window 10d'
    fails 0 'no 2 s without a gap' 'sim-src watch --duration 1s | window 2s'
    fails 1 'needs samples' 'sim-src watch | window 2s | window 2s'
    with_frames "Stream('samples', [column('t', 'time')]).end()" >bare
    fails 1 'no signal columns' 'window 2s <bare'
}

@test "real recordings lose no worn time" {
    need_data smm-goodwin-study1
    need_data wisdm-watch
    need_data tug-smartwatch
    use_release_build
    for session in "$DATA"/smm-goodwin-study1/URI-*; do
        acc-src "$session"/*Right-wrist* --zero 236,273,245 --counts-per-g 58 |
            label "$session/Annotator1Stereotypy.annotation.xml"
    done | window 2s >goodwin
    between "$(csv-sink --columns label <goodwin | grep -c 'none\|flap\|rock')" 9100 9130
    acc-src --columns subject,label,t,x,y,z "$DATA"/wisdm-watch/data_*.gz | window 2s >wisdm
    between "$(csv-sink --columns t <wisdm | wc -l)" 19200 19500
    acc-src "$DATA"/tug-smartwatch/*.gz | window 2s >tug
    same "$(json-sink --frames <tug | grep -c '"gap"')" 200 # 223 runs of 23 people
    for set in goodwin wisdm tug; do
        same "$(json-sink --frames <$set | grep -c 'not worn')" 0
    done
}

@test "on a live stream, time not worn is told minute by minute" {
    with_frames "
s = Stream('samples', [column('t', 'time')] + [column(a, 'f32', role='signal', unit='g') for a in 'xyz'])
send('segment', live=True)
s.block(*[(i * SECOND // 50, 0, 0, 1) for i in range(50 * 330)])
s.end()" | window 2s --hop 1s --not-worn 2min | json-sink --frames >out
    same "$(jq -sc 'map(select(.frame == "gap") | [.start, .end])' out)" '[[0,120],[120,180],[180,240],[240,300],[300,330]]'
}

@test "the change to summer time is a clock jump, unless the zone is known" {
    for minute in 01:59:5 03:00:0; do
        for second in {0..9}; do printf '%s,0,0.5,1\n' "2024-03-31 $minute$second".{0..9}; done
    done >local.csv
    reasons() { acc-src local.csv "$@" | window 2s | json-sink --frames | jq -r 'select(.frame == "gap").reason'; }
    same "$(reasons)" 'clock jump'
    same "$(reasons --tz Europe/Paris)" ''
}
