# DESCRIPTION

Replaces each window's samples with features. They use no later sample, so they
work live. Every window gives a row; one with a value that is not finite gives
missing features.

*paper*
	34 features of each signal: 102 of a watch, from _x\_max_ to _z\_wt\_spread_. The
	WearSense paper names the families and the total but lists no features, so the
	list below is ours.

*default*
	Those, then 108 orientation-free features of each sensor over the window, then
	the same over the 6 s up to the window's end, with the suffix _\_6s_: 468 of a
	watch. Until 6 s have come without a break, as after a gap or when the hop is
	longer than the window, the _\_6s_ features are those of the window.

A sensor is three signals whose names differ only in a last letter x, y or z. Its
features start with the rest of the name: _left\_x_, _left\_y_ and _left\_z_ give
_left\_jerk_.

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

# ORIENTATION-FREE FEATURES

They do not change when the sensor is turned or mirrored. The span's mean is taken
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

# LIMITS

Windows of 8 to 65,536 samples. A value too large for a float becomes the largest
float.

# EXAMPLES

```
$ sim-src watch --duration 4s | window 2s | wvfeat --set paper | csv-sink --columns t,x_max
t,x_max
1767258000,-0.014
1767258002,-0.421
$ sim-src watch --duration 4s | window 2s | wvfeat | csv-sink | head -n 1 | tr , '\n' | grep -c _6s
108
```

# SEE ALSO

*window*(1), *bagtree*(1), *train-sink*(1)
