# DESCRIPTION

Replays what *rec-sink*(1) recorded: the same header, rows, gaps and ticks, so that later
stages give the same result. It adds itself to the provenance only when given a range.

A recording's name stands for all its parts. A later part's name stands for that part
alone. Several recordings with the same columns are played one after another.

A time for *--from* or *--to* is one of:

- a date with or without a time, such as _'2026-01-25 10:30'_, in the recording's zone
  unless it ends in _Z_ or an offset;
- a duration from the first row, such as _90min_;
- seconds, as *csv-sink*(1) writes the column _t_.

Rows are chosen by _t_. Of a closed part outside the range, only the first and the last
record are read.

# DAMAGE

Everything that can be read is replayed. Damage or a missing part becomes a gap
_recording damaged_, with the count of lost rows; a damaged byte costs at most 32 KiB of
rows, or one row if that is larger. A run whose recorder was killed, ran out of space,
is still running or was fed a failed stream ends in a gap _recording cut short_.

Each loss is told on standard error, and the stream then ends in failure, so that
results are marked as partial. *--salvage* lets it end in success. Losses outside the
range do not count.

# EXAMPLES

```
$ sim-src watch --duration 1h | rec-sink wrist.rec
$ rec-src wrist.rec --from '2026-01-01 09:30' --to 30min60ms | csv-sink --columns t
t
1767259800
1767259800.02
1767259800.04
$ head -c 100000 wrist.rec >cut.rec
$ rec-src cut.rec --salvage 2>/dev/null | json-sink --frames | grep -o 'recording cut short'
recording cut short
```

# SEE ALSO

*rec-sink*(1), *ethoduct-recording*(5)
