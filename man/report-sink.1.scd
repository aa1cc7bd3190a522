# DESCRIPTION

Writes one HTML page that needs no network and no scripts, and that reads on a
phone and prints in black and white. For each participant it shows

- the time really observed, and why the rest was not;
- episodes and minutes, in all and per observed hour, for each class, each day
  or recording, and each hour of the clock on the wall;
- a timeline, on which quiet time, time not observed and time when the sensor
  was not worn look different;
- the list of episodes.

The input is the episodes of *bouts*(1), or anything that *bouts* takes, with the
same options. The same input gives the same page, byte for byte. Synthetic data
and partial results are marked at the top.

An episode is counted in the hour and day in which it begins, and its minutes in
those in which they pass. Times are local where the recording has a zone or
*--tz* gives one, and the page says which. When summer time ends, the repeated
hour has two rows. A jump of the clock adds no time.

Predictions that have a column _label_ are also scored against it, as by
*eval-sink*(1), except with *--daily*.

Long tables are folded away, and print only once opened.

# A PAGE FOR EACH DAY

With *--daily*, a stream that never ends gets a page for each participant and
local day, in memory that does not grow beyond one day's episodes.

_2026-01-01\_sim01.partial.html_
	Today so far, marked as partial. It is renewed after each episode, and each
	minute. It remains after a failure or a power cut.

_2026-01-01\_sim01.html_
	Replaces it when the stream's time passes midnight, or the stream ends in
	success.

_2026-01-01\_sim01\_part2.html_
	The same day after a restart. Earlier pages are never replaced.

# LIMITS

A page holds 20,000 days of recordings. Of more than 20,000 episodes it lists the
longest and counts them all; *csv-sink*(1) lists every one. Of a gap longer than 62
days, only the first and last days count as recorded.

# EXAMPLES

```
$ sim-src watch --duration 2h | report-sink --column label -o report.html
$ grep -c 'Synthetic data' report.html
1
$ sim-src watch --duration 3h | report-sink --column label --tz Pacific/Auckland --daily days
$ ls days
2026-01-01_sim01.html
2026-01-02_sim01.html
```

# SEE ALSO

*bouts*(1), *agree-sink*(1), *ethoduct-stages*(7)
