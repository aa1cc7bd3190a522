# DESCRIPTION

Reads up to 256 named streams and writes one, in order of time. Each column gets its
input's name in front, as in _left\_x_. The text columns _label_, _subject_ and _visit_ keep
their names and take the value of the first input that has one.

*Samples*
	All signals are resampled at the same times, with the filter and the mending of
	stamps that *window*(1) uses. The times run from the first input's first sample,
	at the highest of the inputs' nominal rates, or at 100 Hz if none has one.

*Windows, features and predictions*
	The inputs must have one window length and hop. Rows that start within half a
	hop of each other become one row, with the times of the first input among them.
	Windows stay one array, so *wvfeat*(1) can follow. To line up exactly, merge the
	samples instead.

*Markers*
	Any other stream with a column _t_, such as events from *csv-src*(1) or episodes.
	Each row gets the latest marker, with that marker's own time in _NAME\_t_. A marker
	with _t\_end_ holds until then, and counts for a window if it covers the middle.
	Markers that fall on one sample are shown on consecutive samples.

If all the inputs are markers, the output has a row for each of their times. The
output is of the inputs' kind for samples, windows and features, and otherwise a table.

Where an input has no data its columns are missing, and where none has any there is
a gap. Nothing is interpolated across a gap or a hole. Rows that are left out, such
as those with no time, are counted on standard error.

Where an input's clock steps back, so does the output's, after a gap _clock jump_.
Inputs that took the same step stay together; the others are missing until their
time comes again.

# RECORDINGS AND CLOCKS

When an input goes on to another subject or visit, starts a relative clock again, or
steps far back in time, it waits for the others to end their recordings, and the
output starts a segment. The segment takes its subject and visit from the first
input that names them.

Unix time and local time with a zone can be merged with each other. Local time
without a zone, and time from a start, go only with their like, unless *--offset* says
how they differ. Inputs that have no time in common are an error.

The _clock\_offset_ that a link between machines recorded is added to an input's times;
see *ethoduct-links*(7). The output's segment has each offset as _NAME\_offset_.

# LIVE RIGS

A replay waits for every input, so its result does not depend on the order of
arrival. A rig is live if an input says so, or if its stamps keep pace with the
clock. There, once another input has gone on for *--patience* longer than a silent one,
that one is left missing until it is back. Its rows for time already sent are left
out. An input that fails makes the merge fail.

An input that has not started is waited for 15 times as long. It is then taken to
have the columns of the first live input, and fails the merge if it comes with
others. So have a source of markers send its first one at the start.

Merge reads at most 32 MiB ahead on each input.

# EXAMPLES

```
$ merge left=<(sim-src watch) right=<(sim-src watch --rate 100 --seed 2) |
>     window 2s | wvfeat --set paper | csv-sink --columns left_x_max,right_z_var | wc -l
301
$ printf 't,event\n1767258000.03,clap\n' >markers.csv
$ merge wrist=<(sim-src watch --duration 80ms) mark=<(csv-src markers.csv) |
>     csv-sink --columns t,mark_t,mark_event
t,mark_t,mark_event
1767258000,,
1767258000.02,,
1767258000.04,1767258000.03,clap
1767258000.06,1767258000.03,clap
```

# SEE ALSO

*window*(1), *label*(1), *ethoduct-links*(7)
