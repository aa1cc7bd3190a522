# DESCRIPTION

Lists the features of labelled rows by four measures, the largest first.

_gain_
	Information gain in bits. A numeric feature is cut into Fayyad and Irani's
	intervals, so one with no cut that pays for itself gets 0. As in WEKA, rows
	that lack the feature are shared among its values.

_pearson_, _spearman_
	The correlation with the label, over the rows that have the feature. Labels
	that are all numbers, such as ratings, count as those numbers. Of two classes,
	the later one counts as 1, unless it is _none_. With more, it is the size of the
	correlation with each class against the rest, weighted by the class's rows.
	A nominal feature has a correlation only if it has two values.

_forest_
	The feature's share of the impurity that a random forest removes.

A measure that is undefined, as for an empty column, is left blank.

The ranking uses every row. Features picked from it will therefore score too well
in *eval-sink*(1) on those same rows.

# EXAMPLES

```
$ printf '%s\n' speed,taps,label 1,5,a 2,3,a 3,4,a 4,5,b 5,3,b 6,4,b >table.csv
$ csv-src table.csv | rank-sink --csv | cut -d, -f1-4
feature,gain,pearson,spearman
speed,1,0.8783101,0.8783101
taps,0,0,0
```

# SEE ALSO

*eval-sink*(1), *csv-src*(1), *ethoduct-stages*(7)
