# DESCRIPTION

Puts every signal column on an even grid and cuts it into windows. A row has
_t_, _t\_end_, the carried columns and _samples_, an array of the signals by their
points. The length and hop are rounded to whole samples.

The grid starts at the first sample, and again after each gap. No window reaches
across a gap or a segment, so up to one window's length before each is left out.

A window takes the majority of each text column, such as _label_; missing counts
as a value, and the earliest wins a tie. Of other carried columns it takes the
first value.

# RESAMPLING

Input that is already on the grid passes through bit for bit, and a window is
sent with its last sample.

Other input goes through a windowed-sinc filter that follows the source's true
rate, even where it changes. A faster source keeps what lies below 0.34 of the
new rate (17 Hz of 50) within 1%, and what lies above 0.54 of it (27 Hz) is
weakened 500-fold, so it does not alias. A slower source keeps everything
below 0.41 of its own rate (8.2 Hz of 20).

The filter looks ahead 13 or 14 samples of the slower of the two rates: at most
0.28 s for 50 Hz windows of a faster source, and 0.65 s for a 20 Hz one. Samples that
arrive in bursts also wait for the start of the next burst. After a gap, the
rate is first measured over 0.4 s and 25 samples, or four bursts.

# CLOCKS

The rate is measured from the stamps; the segment's nominal rate is used only
for a run too short to show one.

*Uneven stamps*
	are believed. If each is off an even 50 Hz by up to 4 ms, a 3 Hz tone comes out
	within 2%.

*Shared stamps, bursts and small steps back*
	Such samples keep their order and are spread evenly up to the last one's
	stamp, which is taken as their time of arrival. Bursts may be up to 12 s apart.

*One wild stamp*
	is placed between its neighbours.

*Missing samples*
	A row without a time, or without a finite value of every signal, is missing. So
	is a row of zeros in a stream with gravity, which sleeping loggers write. A
	straight line bridges up to *--max-hole* of missing time, or two samples of a
	slow source. More is a gap: _sensor hole_.

*Jumps*
	A step back of more than *--max-hole*, or forward by over 30 days, is a gap: _clock
	jump_. So is a step of whole hours in local time without a zone.

# TIME NOT WORN

A window is _still_ if every signal in g has a standard deviation under *--noise*,
and shows neither slow movement of over 3 mg, such as breathing, nor a shift of
over 4 mg. Steady noise may pass *--noise* by chance and stay still. A window under 2 s is judged by the 2 s up to its end. Still windows
that add up to *--not-worn* become a gap, _not worn_, from the first of them on.
The stretch goes on across holes. Up to 10 s of movement, such as a knock on the
table, does not restart the count once it is complete.

Until that is decided, still windows are held back. They are sent, in order, as
soon as the wearer moves or the recording ends. Any other window is sent at once.
Holding takes 6 bytes for each signal and point, 1.6 MB with the defaults.

A sleeper who shows no movement at all for that long is counted as not observed.
A sensor whose own noise is over 13 mg needs a higher *--noise*.

# TICKS

A tick is passed on as the start of the earliest window still to come. One that
is over 2 s (or two bursts) after the last sample ends the run, so its last
windows do not wait for the sensor to return. A burst that then ends the silence is
kept, even if it reaches back before such a tick.

# LIMITS

Sources of 1 Hz to 20 kHz. A window or hop of up to 1,048,576 points. Stamps
within 146 years of 1970.

# EXAMPLES

```
$ sim-src watch --duration 5s --rate 100 | window 2s --hop 1s | csv-sink --columns t,t_end,label
t,t_end,label
1767258000,1767258002,none
1767258001,1767258003,none
1767258002,1767258004,none
1767258003,1767258005,none
```

# SEE ALSO

*wvfeat*(1), *acc-src*(1), *ethoduct-stages*(7)
