# DESCRIPTION

Gathers the rows that have a class, fits a learner to their features and saves
the model for *classify*(1) or *bagtree*(1). Rows without a class are left out.
How well a learner will do on a new participant is for *eval-sink*(1) to say.

The same rows, options and seed give the same file on any number of threads. No
model is saved from a failed stream, and an older file is then untouched.

Features are numbers, kept to about seven digits, or text, which is nominal.
Empty cells and infinities are missing values, and every learner accepts them.
Constant and empty columns do no harm. Classes keep the order that an ARFF file
declares, and are otherwise sorted by name. A declared class without rows gets
probability 0.

*--scale* and *--pca* are fitted to the training rows and become part of the
model. PCA is of the covariance, so use *--scale* with it when the features have
different units.

# SMOOTHING

A model of windows also holds how its classes followed each other, for *hmm*(1),
with a memory and the *--background* class, if there is one of that name. The memory
is 0.3 unless *--smooth* gives another: features already reach into earlier windows,
which the full transitions would count again.

*--smooth auto* takes the best of 0, 0.3, 0.6 and 1 in a cross-validation of up to
five folds, grouped as in *eval-sink*(1). Best is the highest sum of accuracy and,
with a background, any F1, in replay. Training takes about five times as long.

# LEARNERS

*tree*
	One pruned decision tree, after C4.5.

*bagtree*, *forest*, *extra*
	Bagged trees, a random forest, and extremely randomised trees.

*rotation*, *adaboost*
	A rotation forest, and boosting, both of pruned trees.

*mlp*
	A neural network with one hidden layer.

*bayes*, *bayesnet*
	Naive Bayes, and a Bayesian network.

*svm*, *svm-rbf*
	Linear and Gaussian support vector machines.

*auto*
	Whichever of those is most accurate in a cross-validation that is grouped as
	in *eval-sink*(1), by *--group* and *--margin*. *eval-sink --learner auto* scores
	the choice.

The guide _docs/learners.md_ gives each one's method and accuracy.

# LIMITS

Ten million rows, 65,536 features, and 2^30 values in all, of 4 bytes each; 256
classes; 4,096 values of a nominal feature. *svm-rbf* takes at most 100,000 rows,
and its time grows with the square of their number.

# EXAMPLES

Train on two recordings, and label a third:

```
$ (sim-src watch-paper --seed 1; sim-src watch-paper --seed 2) |
>     window 2s | wvfeat | train-sink -o mine.model
$ sim-src watch-paper --seed 3 | window 2s | wvfeat | bagtree mine.model | csv-sink | wc -l
301
```

Train on a table:

```
$ printf 'taps,hand,group\n3,left,a\n4,right,a\n9,left,b\n8,left,b\n' >children.csv
$ csv-src children.csv --label group | train-sink --learner bayes -o children.model 2>&1
train-sink: bayes learned from 4 rows (a 2, b 2)
```

# SEE ALSO

*classify*(1), *eval-sink*(1), *ethoduct-model*(5), *ethoduct-stages*(7)
