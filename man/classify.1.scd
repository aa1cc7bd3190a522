# DESCRIPTION

Applies a model from *train-sink*(1). It adds _predicted_, the likeliest class,
and _p\_CLASS_, each class's probability. The features that the model used, and
the rest of a set from *wvfeat*(1), are dropped unless *--keep* is given. All other
columns travel on.

A model with a threshold (see *--info*) answers its background class, such as _none_,
unless the other classes together pass it, and then the likeliest of those.

A row whose features are all missing gets no answer. An infinity counts as
missing. So does a nominal value that was not seen in training, and a note at the
end names the column.

The file's SHA-256 goes into the stream's provenance. Predictions by a model that
learned from synthetic data are marked as synthetic.

# MATCHING

The stream must have each of the model's columns, in any order, with the same
unit. Other columns, a larger set of features and another hop are fine. Another
rate or window length is refused, and so is gravity-free data for a model that
learned with gravity, or the reverse. A table states none of these, so only its
columns are checked.

# EXAMPLES

```
$ printf 'taps,hand,group\n3,left,a\n4,right,a\n9,left,b\n8,left,b\n' |
>     csv-src --label group | train-sink --learner tree -o m.model
$ printf 'subject,hand,taps\nc7,left,10\n' | csv-src | classify m.model | csv-sink
subject,predicted,p_a,p_b
c7,b,0,1
$ classify --info m.model
settings     learner: tree
             seed: 1
trained on   4 rows (a 2, b 2)
...
columns      2, with their importance
             1.000  taps
             0.000  hand: left, right
```

# SEE ALSO

*bagtree*(1), *train-sink*(1), *ethoduct-model*(5), *ethoduct-stages*(7)
