load helpers

check() {
    with_frames "from signals import *
import json
sys.path.append('$ROOT/tests/features')
import cases

def wvfeat(*parts, rate=50, hop=None, names='xyz', chosen='default', **more):
    '''A part is a frame, or a list of a start in seconds and a window's signals.'''
    length = len(parts[0][0][1][0])
    parts = [p if isinstance(p, dict) else [(stamp(t), sum(axes, [])) for t, axes in p] for p in parts]
    samples = column('samples', 'f32', role='signal', shape=[len(names), length], names=list(names))
    attributes = {'rate': str(rate), 'hop': str(hop or length / rate)}
    return Output('wvfeat --set ' + chosen, stream(*parts, columns=[samples], schema='windows', attributes=attributes, **more))

def cut(axes, length, hop, rate=50):
    return [(i / rate, [axis[i : i + length] for axis in axes]) for i in range(0, len(axes[0]) - length + 1, hop)]

def pick(row, first, count):
    return list(row.values())[1 + first :][:count]

def assert_close(names, got, wanted, tolerance=1e-4):
    assert len(got) == len(wanted) > 0
    wrong = [(n, a, b) for n, a, b in zip(names, got, wanted) if not abs(a - b) <= tolerance * max(1, abs(b))]
    assert not wrong, wrong

expected = json.load(open('$ROOT/tests/features/expected.json'))

def compare(chosen_cases):
    for name, (rate, axes, chosen) in chosen_cases.items():
        out = wvfeat([(0, axes)], rate=rate, chosen=chosen)
        assert_close([f'{name}: {n}' for n in out.names[1:]], pick(out.rows[0], 0, 210), expected[name])

def compare_past(recordings):
    for name, (rate, axes) in recordings.items():
        length = min(len(axes[0]), max(8, 2 * rate))
        out = wvfeat(cut(axes, length, length, rate), rate=rate, chosen='full')
        assert_close([f'{name}: {n}' for n in out.names[1:]], pick(out.rows[-1], 0, 202), expected[name])
$1"
}

at_every_level() {
    for level in base avx2 avx512; do ETHODUCT_SIMD=$level check "$1"; done
}

@test "the sets have their columns, and carry the others" {
    sim-src watch --duration 4s | window 2s >windows
    wvfeat --set paper <windows | csv-sink | head -n 1 | tr , '\n' >names
    same "$(sed -n '1,4p;105,$p' names | xargs)" 't t_end label x_max z_wt_spread subject synthetic'
    same "$(wvfeat <windows | csv-sink | awk -F, '{ print NF }' | uniq)" $((468 + 5))
}

@test "the rhythm set is part of the default and the full one, under the same names" {
    check "
windows = cut(cases.wandering(700, 50), 100, 100)
rhythm, default, full = (wvfeat(windows, chosen=chosen).rows for chosen in ('rhythm', 'default', 'full'))
assert [len(rows[0]) - 1 for rows in (rhythm, default, full)] == [150, 468, 310]
assert all(a.items() <= b.items() and a.items() <= c.items() for a, b, c in zip(rhythm, default, full))"
}

@test "features match the float64 reference" {
    at_every_level 'compare(cases.synthetic()); compare_past(cases.recordings())'
}

@test "features of real movement match the reference" {
    need_data wisdm-watch
    ETHODUCT_DATA=$DATA at_every_level 'compare(cases.real()); compare_past(cases.real_recordings())'
}

@test "two coupled tones give the known answer" {
    check "
x = [math.cos(2 * math.pi * 3 * n / 50) + math.cos(2 * math.pi * 6 * n / 50) for n in range(100)]
row = wvfeat([(0, [x])], names='x').rows[0]
assert [round(v, 3) for v in pick(row, 22, 99)] == [3.699, 3, 0, 1, 7.951, 0.872, 3, 0.055, 11.652, 0.82, 4.5, 0.037]"
}

@test "a steady beat gives its period and its variance, at any rate" {
    check "
for rate in (25, 50, 200):
    axes = [cases.wave(10 * rate, rate, (2.5, 0.4)), [0.0] * 10 * rate, [1.0] * 10 * rate]
    row = wvfeat(cut(axes, rate, rate, rate), rate=rate, chosen='rhythm').rows[-1]
    assert abs(math.expm1(row['all_wide_ac_log_lag_10s']) / 50 - 1 / 2.5) < 1e-4
    assert abs(row['all_wide_ac_height_10s'] - 0.96) < 0.01
    assert abs(10 ** row['all_wide_log_10s'] / 0.08 - 1) < 0.02"
}

@test "a window's features do not depend on its lane, its neighbours or the block cuts" {
    at_every_level "
hard = [axes for _, axes, _ in cases.synthetic().values() if len(axes[0]) == 100]
hard += [[[bad] + axis[1:] for axis in hard[0]] for bad in (math.nan, math.inf)]
windows = [(10 * i, hard[i % len(hard)]) for i in range(16 * len(hard) + 5)]
rows = [str(pick(row, 0, 468)) for row in wvfeat(windows).rows]
assert rows == [rows[i % len(hard)] for i in range(len(rows))]
for length in (100, 74):
    windows = cut(cases.movement(1500, 50), length, 25)
    for chosen in ('default', 'full'):
        whole = wvfeat(windows, hop=0.5, chosen=chosen).rows
        assert all(wvfeat(windows, hop=0.5, chosen=chosen, block=block).rows == whole for block in (1, 7))"
}

@test "finite samples give finite features, and any others missing ones" {
    at_every_level "
good = cases.movement(100, 50)
extreme = [[3.4e38 * (-1) ** (n // 7) for n in range(100)], [0.0] * 99 + [1e-45], [3e38] * 100]
hard = [extreme, extreme[:1] * 3, [[0.0] * 100] * 3, cases.movement(100, 50, 1e-20)]
for chosen, apart in itertools.product(('default', 'full'), (2, 9)):
    out = wvfeat([(apart * i, axes) for i, axes in enumerate(hard)], chosen=chosen)
    assert all(math.isfinite(v) for row in out.rows for v in row.values())
for bad in (math.nan, math.inf, -math.inf):
    row = wvfeat([(0, [good[0][:50] + [bad] + good[0][51:], *good[1:]])]).rows[0]
    assert all(math.isnan(v) != (name[:2] in ('t', 'y_', 'z_')) for name, v in row.items()), row"
}

@test "the orientation-free features survive turning and mirroring" {
    check "
draw, axes = random.Random(1), cases.movement(300, 50)
def mirrored(axes):
    normal = [draw.gauss(0, 1) for _ in range(3)]
    along = [2 * sum(map(float.__mul__, normal, point)) / sum(v * v for v in normal) for point in zip(*axes)]
    return [[v - n * a for v, a in zip(axis, along)] for axis, n in zip(axes, normal)]
out = wvfeat(cut(axes, 100, 100))
for _ in range(6):
    axes = mirrored(axes)
    assert_close(out.names[103:], pick(wvfeat(cut(axes, 100, 100)).rows[2], 102, 366), pick(out.rows[2], 102, 366))"
}

@test "the 6 s features are those of the last 6 s, at any hop" {
    check "
axes = cases.movement(800, 50)
ending_at = {end: pick(row, 102, 108) for end, row in zip(range(300, 801, 5), wvfeat(cut(axes, 300, 5), hop=0.1).rows)}
for length, hop in [(100, 100), (100, 25), (100, 35), (50, 50), (400, 100), (100, 150)]:
    for i, row in enumerate(wvfeat(cut(axes, length, hop), hop=hop / 50).rows):
        end = length + i * hop
        whole = end >= 300 and hop <= length
        assert pick(row, 210, 108) == (ending_at[end] if whole else pick(row, 102, 108)), (length, hop, i)"
}

@test "rhythm and posture depend only on the samples so far, whatever the window and hop" {
    check "
axes = cases.wandering(800, 50)
so_far = {}
for length, hop in [(100, 100), (100, 25), (100, 35), (20, 20), (50, 5), (400, 100), (600, 50)]:
    for i, row in enumerate(wvfeat(cut(axes, length, hop), hop=hop / 50, chosen='full').rows):
        assert so_far.setdefault(length + i * hop, pick(row, 0, 202)) == pick(row, 0, 202), (length, hop, i)
apart = cut(axes, 100, 150)
assert wvfeat(apart, hop=3, chosen='full').rows[2] == wvfeat(apart[2:], chosen='full').rows[0]"
}

@test "context starts afresh after a gap, a segment or a missing window" {
    check "
windows = cut(cases.movement(1000, 50), 100, 100)
fresh = wvfeat(windows[5:]).rows
gap = dict(frame='gap', start=stamp(10), end=stamp(10), reason='clock jump')
for parts in [(windows[:5], gap), (windows[:5], dict(frame='segment')), (windows[:4],)]:
    assert wvfeat(*parts, windows[5:]).rows[-5:] == fresh
assert wvfeat(windows).rows[5] != fresh[0]"
}

@test "each sensor gets its own features, under its prefix" {
    check "
left, trunk = cases.movement(400, 50), cases.movement(400, 50, 0.3)[::-1]
names = ['left_x', 'trunk_z', 'left_y', 'trunk_y', 'left_z', 'trunk_x', 'flux']
both = wvfeat(cut([left[0], trunk[2], left[1], trunk[1], left[2], trunk[0], left[0]], 100, 100), names=names)
assert len(both.names) == 1 + 2 * 468 + 34
for prefix, axes in [('left_', left), ('trunk_', trunk)]:
    alone = wvfeat(cut(axes, 100, 100))
    assert all(both.rows[3][prefix + name] == alone.rows[3][name] for name in alone.names[1:])"
}

@test "two wrists give each feature's larger and smaller value, whichever is which" {
    check "
a, b, trunk = cases.wandering(700, 50), cases.movement(700, 50), cases.movement(700, 50, 0.1)
for chosen, (left, right, pair) in [('rhythm', ('left_', 'right_', '%s_')), ('full', ('wristLeft', 'wristRight', 'wrist%s'))]:
    names = [prefix + axis for prefix in (right, 'trunk_', left) for axis in 'xyz']
    both, swapped = (wvfeat(cut(axes, 100, 100), names=names, chosen=chosen) for axes in (a + trunk + b, b + trunk + a))
    assert both.rows == swapped.rows
    alone = [wvfeat(cut(axes, 100, 100), chosen=chosen).rows[-1] for axes in (a, b, trunk)]
    wanted = {'t': alone[0]['t']}
    for name in list(alone[0])[1:]:
        low, high = sorted([alone[0][name], alone[1][name]])
        wanted |= {pair % 'larger' + name: high, pair % 'smaller' + name: low, 'trunk_' + name: alone[2][name]}
    assert both.rows[-1] == wanted
assert 'left_sway_2s' in wvfeat(cut(a, 100, 100), names=['left_x', 'left_y', 'left_z'], chosen='rhythm').names"
}

@test "a missing sensor leaves the others' features, and starts afresh when it is back" {
    check "
a, b = cases.wandering(900, 50), cases.movement(900, 50)
holed = [a[0], a[1][:420] + [math.nan] + a[1][421:], a[2]]
names = [side + axis for side in ('left_', 'right_') for axis in 'xyz']
for hop in (100, 50):
    def run(windows, chosen='default', **more):
        return wvfeat(windows, hop=hop / 50, chosen=chosen, **more).rows
    lost, back = 320 // hop + 1, 420 // hop + 1
    both = run(cut(holed + b, 100, hop), names=names)
    for side, first, axes in [('right_', 0, b), ('left_', back, a)]:
        for row, alone in zip(both[first:], run(cut(axes, 100, hop)[first:]), strict=True):
            assert all(row[side + name] == alone[name] for name in list(alone)[1:])
    assert [math.isnan(row['left_sway_10s']) for row in both] == [lost <= i < back for i in range(len(both))]
    alone = run(cut(b, 100, hop), 'full')[lost]
    for axes in (holed + b, b + holed):
        row = run(cut(axes, 100, hop), 'full', names=names)[lost]
        assert all(row['larger_' + name] == row['smaller_' + name] == alone[name] for name in list(alone)[1:])"
}

@test "the longest window works, and others are refused" {
    use_release_build
    same "$(sim-src watch --duration 22min | window 1310.72s | wvfeat | csv-sink | grep -c ',,\|inf')" 0
    fails 1 'a window needs 8 to 65536 samples, not 5' 'sim-src watch | window 100ms | wvfeat'
    fails 1 'not 90000' 'sim-src watch | window 30min | wvfeat'
    fails 1 'put window 2s before it' 'sim-src watch | wvfeat'
    with_frames "from signals import *
sys.stdout.buffer.write(stream([(stamp(t), t) for t in even(50, 2)], columns=signal_columns(['flux'])))" >flux
    fails 1 '--set rhythm needs a sensor' 'window 2s <flux | wvfeat --set rhythm'
    with_frames "Stream('windows', [column('t', 'time')]).end()" >bare
    fails 1 "need a column 'samples'" 'wvfeat <bare'
}
