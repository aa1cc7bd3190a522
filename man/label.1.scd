# DESCRIPTION

Adds the column _label_ to any stream with times, replacing one that is there. A
sample takes the label at its time, and a window the label that covers most of
it. The column _coded\_episodes_ counts the coder's episodes begun so far in the
recording, for *agree-sink*(1).

Time between intervals is _none_. If the file has intervals labelled _Good Data_,
only the time within them counts as coded: elsewhere the label is missing, and
such rows are neither learnt from nor scored. In a file without those, *--partial*
counts only the time from the first interval's start to the last one's end.

Behaviours that overlap are joined, as in _flap-rock_. Labels that differ only in
case are one label; the bundled model's classes are written in lower case.

# FILES

*Tables*
	Headings _start_ (or _onset_, _begin_), _end_ (or _stop_, _offset_; or _duration_) and
	_label_ (or _behaviour_, _class_, _activity_), or those three columns without
	headings. With a _subject_ or _visit_ column, each recording takes its own
	rows. The file may be saved in any of the ways that *acc-src*(1) lists.

*ELAN*
	An _.eaf_ file. Of several tiers, pick with *--tier*. An annotation by reference
	takes its parent's times, and an empty one its tier's name.

*BORIS*
	The aggregated or the tabular export of one observation. Of several subjects,
	pick with *--tier*. Point events are left out.

*Goodwin et al.*
	_ANNOTATION_ elements with _LABEL_, _START\_DT_ and _STOP\_DT_, read as UTC.

A file has at most 256 MiB, and 100 intervals at one moment.

# CLOCKS

Numbers are seconds (milliseconds if the heading says _ms_) on the recording's own
clock, as *csv-sink*(1) shows it. Dates and times of day are local time in the
recording's zone.

ELAN and BORIS count from the start of the video, which the recording does not
know. Say when that was with *--origin*, and adjust with *--offset*. Times such as
_1:30_ and _0:01:30_ are then time elapsed.

Labels that all miss a recording's span are an error that names both clocks.

# EXAMPLES

```
$ printf '%s\n' start,end,behaviour 0:01,0:02,Flap >coding.csv
$ sim-src watch --rate 1 --duration 3s | label coding.csv --origin first | csv-sink --columns t,label
t,label
1767258000,none
1767258001,flap
1767258002,none
```

# SEE ALSO

*acc-src*(1), *agree-sink*(1), *elan-sink*(1), *ethoduct-stages*(7)
