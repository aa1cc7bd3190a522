# DESCRIPTION

Compares _predicted_ with a coder's _label_, in the time that has both. The scores
by window are those of *eval-sink*(1). The model's episodes are those that
*bouts*(1) finds with the same options, and the coder's are left as they are.

A window's label is that of most of its time, which joins close episodes and
loses brief ones. So the coder's episodes are restored from the count that
*label*(1) adds, _coded\_episodes_. Their starts and ends are known to about a hop,
or half a window where two are close: for onset errors, use a short hop. An
episode that a gap cuts in two counts twice, on both sides of the comparison.

To measure false alarms on recordings without the behaviour, label them _none_,
or name their activities with *--background*.

# FIGURES

With *--json* the keys are _windows_, which holds *eval-sink*'s JSON, _episodes_, and
after a failure _partial_. These stand in _episodes_ for everyone together, and in
its _per\_participant_. One that has nothing to stand on is null.

_hours_
	The time compared.

_coded_, _detected_, _count\_error_
	Episodes of any class, and the model's excess as a share of the coder's.

_coded\_minutes_, _detected\_minutes_, _minutes\_error_
	The same for the time in episodes.

_matched_, _precision_, _recall_, _f1_
	Episodes are paired in order of time if they overlap, whatever their classes,
	and each at most once. Splitting or joining episodes lowers these scores.

_same\_class_
	The share of pairs whose longest runs have one class.

_onset\_error_, _onset\_bias_
	Over the pairs, the median seconds between the two starts, and the median by
	which the model's is later.

_missed_, _false\_alarms_, _false\_alarms\_per\_hour_
	The coder's, and the model's, episodes that overlap none of the other's.

_mean\_count\_error_, _mean\_minutes\_error_
	Overall only: the mean size of the participants' errors, which cannot cancel.

_from\_intervals_
	Overall only: false if the stream had no _coded\_episodes_.

# EXAMPLES

```
$ sim-src watch --subjects 3 | window 2s | wvfeat | train-sink -o sim.model
$ sim-src watch --seed 9 | window 2s | wvfeat | classify sim.model | agree-sink --json |
> jq -c '[.windows.synthetic, .episodes.coded > 0, .episodes.f1 > 0.5]'
[true,true,true]
```

# SEE ALSO

*bouts*(1), *label*(1), *crossval*(1), *eval-sink*(1)
