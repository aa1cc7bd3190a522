# Helpers for the tests of the stages that work on episodes.

# predictions 'SCRIPT' writes a stream. In the script, windows(AT, "nffr") sends windows of none,
# flap, flap and rock ("?" is missing) from second AT; its `labels` are a coder's.
predictions() {
    with_frames "
CLASSES = {'n': 'none', 'f': 'flap', 'r': 'rock', 'b': 'flap-rock', '?': None}
LENGTH, HOP = ${LENGTH:-2}, ${HOP:-2}
ns = lambda seconds: round(seconds * 1000) * 10**6
stream = Stream('predictions', [column('t', 'time'), column('t_end', 'time'), column('label', 'text'),
    column('predicted', 'text')], hop=str(HOP))
def windows(at, classes, labels=None):
    stream.block(*[(ns(at + i * HOP), ns(at + i * HOP + LENGTH), CLASSES.get(label, label), CLASSES.get(name, name))
        for i, (name, label) in enumerate(zip(classes, labels or classes))])
def gap(start, end, reason):
    send('gap', start=ns(start), end=ns(end), reason=reason)
def tick(at):
    send('tick', t=ns(at))
def at(text):
    return __import__('datetime').datetime.fromisoformat(text).timestamp()
$1
stream.end()"
}
