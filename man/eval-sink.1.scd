# DESCRIPTION

Cross-validates a learner on labelled features or a table, and gives each score
with a 95% interval and beside the majority-class baseline. Scaling, PCA and the
choice that _auto_ makes happen inside each training fold. Rows without a label
are neither trained on nor scored. A failed stream gets no scores.

A stream that has a column _predicted_, as from *classify*(1) or *crossval*(1), is
scored as it is.

# FOLDS

By default there are 10 folds of whole participants, so ten participants or fewer
are left out one at a time. *--protocol leave-one-out* does so for any number.
Without two named participants, the folds hold the first of these that fits:

. whole visits or recordings, unless over a tenth of the rows are of a class that
  only one of them has;
. stretches of time, with no training within *--margin* of a test row;
. single rows, in a table without _t_.

*--protocol shuffled* deals single rows whoever they belong to, as the papers did.
The output then says what it overstates.

A *--folds-file* has the column _row_, counted from 0 over the stream's rows, and a
column of test folds for each repeat, headed _r1_, _r2_ and so on, or _fold_.

# SMOOTHING

*--smooth* scores a learner together with the decoder: each fold gets what
*train-sink --smooth* on its training rows, and then *classify | hmm*, would give. The
priors, the transitions and the memory that _auto_ chooses come from those rows
alone. Later rows of a recording are used, as in a replay; *--lag* scores live use,
as in *hmm --lag*. It needs windows, and cannot follow shuffled rows.

# JSON

Scores are fractions, and _null_ where undefined.

_accuracy_, _macro\_f1_, _kappa_, _any\_f1_, _auc_
	Over all folds together. _any\_f1_ needs a background class.

_intervals_, _baseline_
	For each of the first four, its low and high end, and what always answering
	the majority class scores.

_kappa\_p_, _kappa\_p\_rows_
	The p of kappa over participants, and as though rows were independent.

_p\_value_, _permuted\_accuracy_
	With *--permutations*.

_classes_, _confusion_
	The matrix has a row for each actual class, and adds up the repeats.

_per\_class_, _per\_group_
	By name: each class's _precision_, _recall_, _f1_ and _auc_ with _intervals_, and
	each participant's, or other group's, own scores.

_learner_, _chosen_, _chosen\_memory_, _repeat\_accuracies_
	The second and third count the folds in which _auto_ chose each learner and memory.

_protocol_, _rows_, _unscored\_rows_, _background_, _synthetic_, _cautions_
	How it was measured.

A comparison has a list _learners_ in place of one learner's keys.

# LIMITS

256 classes; 10 million rows; 2^30 rows times features; 100 million rows times
repeats.

# EXAMPLES

```
$ sim-src watch --subjects 3 --duration 5min | window 2s | wvfeat >features.bin
$ eval-sink --report evaluation.html <features.bin
Learner bagtree, leave one participant out (3 folds).
...
$ eval-sink --learner tree,bayes --json <features.bin | jq -r '.learners[].learner'
tree
bayes
$ eval-sink --protocol shuffled --json <features.bin | jq -r '.cautions[0]'
The same participants are in training and in test, so these scores overstate what a new participant gets.
```

# SEE ALSO

*crossval*(1), *rank-sink*(1), *train-sink*(1), *ethoduct-stages*(7), _evaluation.md_ for
the statistics, and _detector.md_ for scores on real recordings.
