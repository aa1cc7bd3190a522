# DESCRIPTION

Adapts a model to the person in the stream, and saves it as an ordinary model for
*bagtree*(1) and *hmm*(1). It needs only the model's file, and not the rows that the
model learned from. Rows without a class are left out; where only some minutes of
a recording were coded, *label --partial* leaves the rest so.

A few minutes mostly teach which kind of movement this person's are. They do
little for whether there is any; the bundled model's card has the figures. Rows
that are all _none_ will do, to teach it a harmless habit that it mistakes.

The stream must match the model, as for *classify*(1). A class that the model never
learned is an error: for other behaviours use *train-sink*(1). To add more minutes
later, adapt the first model again, to all of them.

The new file holds splits made on this person's movements, and is theirs to keep
private. No model is saved from a failed stream.

# METHOD

The model's trees keep their splits. Each leaf becomes the mean of its class
shares, which count for 0.3 of a window, and of the person's windows that reach
it. Overlapping windows count for less, in proportion.

If the model has a background class, such as _none_, those trees decide how likely
any other class is. A forest of 60 trees, grown on the person's rows alone,
shares that among the kinds; the first trees have a tenth of its say. So a kind
that is missing from the labelled minutes will seldom be answered.

The decoder keeps its memory, but then smooths only between the background and
any kind, and expects the kinds in this person's proportions.

# EXAMPLES

```
$ sim-src watch --subjects 3 | window 2s | wvfeat | train-sink -o general.model
$ sim-src watch --seed 7 --duration 5min | window 2s | wvfeat |
>     adapt-sink general.model -o child.model
$ bagtree --info child.model | grep -o 'adapted to: 150 rows'
adapted to: 150 rows
```

# SEE ALSO

*bagtree*(1), *label*(1), *train-sink*(1), *ethoduct-model*(5), *ethoduct-stages*(7)
