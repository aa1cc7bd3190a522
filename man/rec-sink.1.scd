# DESCRIPTION

Records any stream, with its segments, gaps and ticks, for *rec-src*(1) to replay. The
files are readable by their owner only.

A recording is _FILE_ and its later parts, _FILE.part000002_ and so on. Nothing is ever
overwritten: if the recording exists, the run goes on in a new part. Each part can be
read on its own, so old ones may be moved away.

*--rotate-time* follows the wall clock of the recording's zone: _1d_ starts a part at
midnight, and _1h_ on the hour.

Rows are written within half a second, so they survive _kill -9_ or a full disk, and
are synchronised to the disk within about five, so they survive a power cut. A
recording that was not ended in success replays as cut short.

# EXAMPLES

```
$ sim-src watch --duration 150min | rec-sink wrist.rec --rotate-time 1h
$ ls wrist.rec*
wrist.rec
wrist.rec.part000002
wrist.rec.part000003
```

To record a stream and analyse it too:

```
$ sim-src watch --out - --out >(rec-sink raw.rec) | window 2s | csv-sink | wc -l
301
```

# SEE ALSO

*rec-src*(1), *ethoduct-recording*(5)
