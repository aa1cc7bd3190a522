# DESCRIPTION

Writes what *classify*(1) would, but each row is predicted by a model that was
trained on the other folds. Later stages can so be measured on participants whom
the model has not seen. The folds, and the predictions, are those of *eval-sink*(1)
with the same options.

Rows keep their order, with their segments and gaps. Rows without a label are
predicted too; rows whose every feature is missing are not. With *--repeats*, the
probabilities are averaged over the repeats.

Nothing is written until the input has ended, and no rows if it failed.

With *--smooth* it writes what *classify | hmm* would, with a decoder that has not
seen the participant either.

# EXAMPLES

```
$ sim-src watch --subjects 3 --duration 10min | window 2s | wvfeat >features.bin
$ crossval <features.bin | csv-sink | head -n 1
t,t_end,label,predicted,p_flap,p_flap-rock,p_none,p_rock,subject,synthetic
$ crossval --learner forest <features.bin | eval-sink
Predictions as they came from crossval: leave one participant out (3 folds).
...
```

# SEE ALSO

*eval-sink*(1), *bouts*(1), *agree-sink*(1), *ethoduct-stages*(7)
