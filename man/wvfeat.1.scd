# DESCRIPTION

Replaces each window's samples with features. They use no later sample, so they
work live. Every window gives a row. *--set* chooses among these, counted for a watch:

*paper*, 102
	34 features of each signal, from _x\_max_ to _z\_wt\_spread_. The WearSense paper
	names the families and the total but lists no features, so the list below is ours.

*rhythm*, 150
	The rhythm features over the past 2, 4 and 10 s. They do not depend on how the
	sensor is worn, so choose them for a model that other devices will use.

*full*, 310
	Those, the posture features over the past 2 and 6 s, and the motion features of
	the window. For a rig whose sensors are always worn the same way.

*default*, 468
	The paper's features, the motion features of the window and of the past 6 s,
	and the rhythm set. With one sensor, it also serves a model that was trained on
	*paper* or *rhythm*.

# SENSORS

A sensor is three signals whose names differ only in a last letter x, y or z. Its
features start with the rest of the name: _left\_x_, _left\_y_ and _left\_z_ give
_left\_jerk_.

In the *rhythm* and *full* sets, two sensors whose names differ only in _left_ and _right_
give each feature's larger and smaller value, so that handedness does not matter:
_larger\_sway\_2s_ and _smaller\_sway\_2s_.

A value that is not finite makes the features of its own signal and sensor missing
in that window, and no others. While one of a pair is missing, the larger and the
smaller value are both the other's. *window*(1) cuts no window while any signal is
missing, so to go on without a sensor, *merge*(1) each sensor's windows rather than
its samples.

# THE PAST

A suffix such as _\_4s_ means the 4 s up to the window's end, whatever the window's
length and hop, in whole samples and at least 8. A sensor's past starts afresh after
a gap, a segment or a window in which it is missing, and with every window if the
hop is longer than the window. Until enough has come, rhythm and posture features
mirror what there is about its first sample, and motion features are those of the
window.

# THE PAPER'S FEATURES

The window _x_ has _N_ samples. _s_ is its standard scores, _S_ their Fourier transform
without a taper, and _P_ = |S|^2 over bins 1 to N/2. Entropy is that of shares,
divided by its greatest possible value. A peak is the first of equal values. If the
window is flat, all from _var_ on are 0.

_max_, _min_, _p2p_, _mean_, _var_, _skew_, _kurt_
	Range and moments, dividing by N; the kurtosis is the excess.

_entropy_
	Of the counts in 16 equal bins from min to max.

_fft\_peak\_hz_, _fft\_peak\_amp_, _fft\_entropy_, _fft\_centroid\_hz_
	Of P. The amplitude is in the signal's unit.

_fft\_band1_ to _fft\_band3_
	P's share in (0, 2], (2, 5] and (5, 10] Hz.

_dct1_ to _dct4_
	Sizes of the orthonormal DCT-II's coefficients 1 to 4.

_z1_, _z2_, _z4_
	Size of the Z-transform of x less its mean, at radius 1.02 and 1, 2 and 4 Hz.

_bis\_level_, _bis\_peak\_hz_, _bis\_entropy_, _bis\_coupling_
	Of the bispectrum's diagonal B[k] = S[k]^2 conj(S[2k]), k = 1 to N/4:
	log10(1 + mean |B|), the peak and entropy of |B|, and |sum B| / sum |B|. The last
	three are 0 if mean |B| is under 0.1, as for a pure tone.

_wb\_energy_, _wb\_time\_entropy_, _wb\_mean\_hz_, _wb\_spread_, and the same with _wt_
	Of the diagonal slices of the Wigner bispectrum and trispectrum. With _z_ the
	analytic signal of s and _y_ its convolution with itself, these are the
	transforms over m of conj(z[n-m]) y[2n+m] and conj(y[2n-m]) y[2n+m]. Of their
	squared size: log10 of the total, the entropy over time, the circular mean over
	frequency, and one minus that mean's length. At 50 Hz the mean wraps above
	14.6 Hz (wb) and 21.9 Hz (wt).

# MOTION FEATURES

These 108 do not change when the sensor is turned or mirrored. The span's mean is taken
as _down_ and removed. A _log_ is log10 of a variance plus 1e-7.

_eig1\_log_ to _eig3\_log_, _eig1\_share_ to _eig3\_share_
	The covariance's eigenvalues, largest first. One under a thousandth of the
	largest has fewer than four good digits.

_alignment_
	The absolute cosine of the angle between down and the main axis of movement.

_jerk_
	Mean length of the change from sample to sample, per second.

The rest are given for four views: _all_ (the axes summed in power), _vertical_
(along down), _magnitude_ (the length of each sample) and _main_ (along the main
axis). The spectrum is Hann-tapered and padded to twice the span.

_VIEW\_band1\_log_ to _VIEW\_band9\_log_, and the same with _share_
	Variance in the bands between 0, 0.5, 1, 1.5, 2, 3, 4, 6, 10 and 25 Hz.

_VIEW\_peak\_hz_, _VIEW\_peak\_share_, _VIEW\_entropy_
	Of the spectrum.

_VIEW\_ac\_min_, _VIEW\_ac\_rebound_, _VIEW\_ac\_lag_, _VIEW\_ac\_height_
	Of the autocorrelation, up to two thirds of the span: its minimum, its largest
	rise from an earlier low, and the lag in seconds and the value at that rise's top.

# RHYTHM FEATURES

These 50 do not change either when the sensor is turned or mirrored. _down_ and the
views are as above. Here _lg_ is log10 of a value plus 1e-6, and the span has _N_ samples.

Five are given for each of the views _all_ and _magnitude_ in each of the bands _slow_
(0.4 to 1.6 Hz), _mid_ (0.6 to 4), _fast_ (1.6 to 6) and _wide_ (0.6 to 12). The power
spectrum, untapered and padded to 2N, is divided by (1 + (low/f)^4) (1 + (f/high)^4)
and transformed back. _E_ is lag 0 of the result plus 1e-9, and _r_ is the result over E,
at lags under both 3N/4 and 3 s.

_VIEW\_BAND\_log_
	lg of E/N, the band's variance.

_VIEW\_BAND\_ac\_min_
	The minimum of r.

_VIEW\_BAND\_ac\_height_, _VIEW\_BAND\_ac\_log\_lag_
	At the top of r's largest rise from an earlier low, or at lag 0 if it never
	rises: r, and ln(1 + 50 times the lag in seconds).

_VIEW\_BAND\_ac\_tail_
	The root mean square of r over the later half of the lags.

The next six compare the span's quarters. A quarter's _level_ is lg of the sum of its
axes' variances.

_sway_, _turn_
	lg of one minus a cosine: its mean between each quarter's down and the span's,
	and that between the first quarter's and the last's.

_level\_min_, _level\_max_, _level\_sd_, _level\_median_
	Of the four levels.

_vertical\_skew_, _vertical\_kurt_, _magnitude\_skew_, _magnitude\_kurt_
	With _s_ the view over its standard deviation plus 1e-4: the mean of s^3, and
	ln(0.001 + the mean of s^4).

# POSTURE FEATURES

These 26 are in the sensor's own axes.

_x\_mean_, _x\_log_, and the same with y and z
	The mean, and lg of the variance.

_x\_shift1_ to _x\_shift4_, and the same with y and z
	Each quarter's mean less the span's.

_magnitude1_ to _magnitude4_, _level1_ to _level4_
	Each quarter's mean length of a sample, and its level.

# LIMITS

Windows of 8 to 65,536 samples. A value too large for a float becomes the largest
float. All but the paper's features take samples beyond 1e9 as 1e9.

# EXAMPLES

```
$ sim-src watch --duration 4s | window 2s | wvfeat --set paper | csv-sink --columns t,x_max
t,x_max
1767258000,-0.014
1767258002,-0.421
$ merge left=<(sim-src watch | window 2s) right=<(sim-src watch --seed 2 | window 2s) |
>     wvfeat --set rhythm | csv-sink | head -n 1 | tr , '\n' | grep sway_10s
larger_sway_10s
smaller_sway_10s
```

# SEE ALSO

*window*(1), *merge*(1), *bagtree*(1), *train-sink*(1)
