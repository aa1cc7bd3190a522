# DESCRIPTION

Decides the hidden state of each row from its own evidence and that of the rows
around it. The evidence is a classifier's probabilities, or numeric and
categorical columns of any stream. A missing value counts for no state.

Writes _predictions_: the input's carried columns, the state in _predicted_ and
its probabilities in _p\_STATE_. They replace any earlier prediction. With
*--decode viterbi* the rows form the single likeliest path, and the
probabilities are missing.

## After a classifier

A classifier that was trained on windows hands on how often each class occurred,
how one followed another, and the memory and background class that *train-sink*(1)
settled. So *hmm* needs no _MODEL_, and decodes as *eval-sink --smooth* scored it. Where
the predictions of several classifiers are joined, each part has its own model. A
row that the classifier left unanswered stays so.

A larger *--memory* bridges more pauses and finds more of a weak signal; 0 turns
smoothing off. Where several classes are kinds of one behaviour, they split its
probability, so the decoder first decides between the *--background* and any of
them, and then which kind. *--background ''* takes the likeliest state.

## Sequences

Each gap and each recording begins a new sequence, as does a change in a _subject_
or _visit_ column. *--restart visit* reaches across gaps, and across recordings with
one visit's name. *--restart subject* reaches across a participant's visits too.
A gap counts as one step. The rows of a sequence must be next to each other.

## Live use

By default a row is written once no later row can change it, so the result is
that of the whole sequence (probabilities within 1e-10). Windows usually wait a
minute or two, and other rows for 4,096 more.

With *--lag*, a row is decided from the rows up to that long after it, and written
as soon as a row or tick shows that the time has passed, or a gap or recording
begins. *--lag 0* uses only the past. Viterbi rows that were decided apart may
not form one allowed path.

# LIMITS

Memory does not grow with the length of a sequence, unless the model never
forgets, as with a constant state. Then, without a lag, the sequence is held, at
up to 48 bytes a state for each row. A model with forbidden transitions is
several times slower.

A value that the model does not list, or to which it gives no chance, is an error.

# EXAMPLES

Smooth a classifier's answers, each 4 s after its window:

```
$ sim-src watch --seed 1 | window 2s | wvfeat | train-sink -o m 2>/dev/null
$ sim-src watch --seed 2 | window 2s | wvfeat | bagtree m | hmm --lag 4s |
> csv-sink --columns label,predicted | sed -n 1,2p
label,predicted
none,none
```

Train a Gaussian model on one synthetic recording, and decode another:

```
$ sim-src watch --seed 1 | hmm-sink -o wrist.json
$ sim-src watch --seed 2 | hmm wrist.json --lag 1s | csv-sink -o states.csv
$ cut -d , -f 1-4 states.csv | sed -n 1p
t,label,predicted,p_flap
```

# SEE ALSO

*hmm-sink*(1), *ethoduct-hmm*(5), *bouts*(1), *ethoduct-stages*(7)
