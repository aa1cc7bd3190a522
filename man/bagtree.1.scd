# DESCRIPTION

The same filter as *classify*(1), except that without _MODEL_ it uses the bundled
stereotypy model, whose classes are _none_, _flap_, _rock_ and _flap-rock_.
*bagtree --info* shows what that model needs and what it learned from. It takes
*window 2s* and plain *wvfeat*, or faster *wvfeat --set rhythm*. *hmm*(1) after it finds
more, with fewer false alarms.

# FILES

_share/ethoduct/models/stereotypy.model_
	The bundled model, under the prefix that holds the program. Its card,
	_stereotypy.md_ beside it, gives its credit, scores and limits.

# EXAMPLES

```
$ sim-src watch | window 2s | wvfeat | bagtree | csv-sink --columns predicted,p_none | wc -l
301
```

A model refuses a stream that is unlike its training data, and names the mend:

```
$ sim-src watch | window 2s | wvfeat | train-sink -o mine.model
$ sim-src watch --seed 2 | window 2s --hop 1s | wvfeat | bagtree mine.model | csv-sink | head -1
t,t_end,label,predicted,p_flap,p_flap-rock,p_none,subject,synthetic
$ sim-src watch | window 3s | wvfeat | bagtree mine.model 2>&1 >/dev/null | cat
bagtree: the model needs windows of 2 s, not 3 s; put window 2s before it
```

# SEE ALSO

*classify*(1), *adapt-sink*(1), *train-sink*(1), *wvfeat*(1), *bouts*(1)
