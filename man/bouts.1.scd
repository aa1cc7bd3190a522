# DESCRIPTION

Writes a row for each run of one class: _t_, _t\_end_, _class_, _duration_ in
seconds, and _episode_, a number that counts from 1 in each recording. The input
is any stream with a time and a text column, on windows or on samples.

. A pause of background up to *--merge-gap* long is bridged. Between two runs of
  one class it becomes part of the run.
. What is then shorter than *--min-length*, from its first class to its last, is
  dropped.
. A change of class starts a new episode when the new class, and an earlier one
  of the episode, each last *--min-change*. Quicker flicker, as between _flap_
  and _flap-rock_, gives several rows with one number.

So add up _duration_ for the time in each class, and count the numbers in
_episode_ for the episodes of any class.

The defaults of these three mend a classifier's slips, and apply to _predicted_
only. In any other column, such as a coder's _label_, each is 0 unless given.

An episode never reaches across a gap, a row whose class is missing, or the end
of a recording. *report-sink*(1), *agree-sink*(1) and *elan-sink*(1) take the same
options, and find the episodes themselves when given predictions.

# TIME

No time is counted twice. Overlapping windows meet in the middle of their
overlap, so each stands for the hop around its centre. A sample lasts until the
next one.

The output tells which time was observed, even if it has no rows: all time from a
recording's first tick to its last tick or gap, except the gaps. Unless an episode is
under way, there is a tick each quarter of an hour, after each tick of the input,
and every 5 s on a live stream.
*bouts* adds two reasons for a gap:

_not labelled_
	The class was missing, as it is outside the time that a coder looked at.

_no data_
	Rows do not touch, or a live stream fell silent, and no gap said why.

Live, a run is written as soon as another class follows it, or a pause longer
than *--merge-gap*. Memory does not grow with the stream.

# LIMITS

1,000 classes. Times lie between the years 1830 and 2109.

# EXAMPLES

```
$ sim-src watch --duration 3min | bouts --column label | csv-sink --columns episode,class,duration
episode,class,duration
1,flap,20.82
2,flap,20.92
```

# SEE ALSO

*report-sink*(1), *agree-sink*(1), *elan-sink*(1), *ethoduct-frames*(5)
