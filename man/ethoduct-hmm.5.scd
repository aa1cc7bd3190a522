ethoduct-hmm(5) "ethoduct"

# NAME

ethoduct-hmm - the file of a hidden Markov model, version 1

# DESCRIPTION

A JSON object, written by *hmm-sink*(1) or by hand. Lists follow the order of
_states_. Probabilities must sum to 1 within 0.015, and are then made exact. A key
marked ? may be absent. Unknown keys are refused.

_format_, _version_
	"ethoduct-hmm" and 1.

_states_
	Up to 256 names.

_start_?
	Each state's probability in a sequence's first row. Equal by default.

_transitions_?
	For each state, the probabilities of the next row's state. By default every
	row is drawn as the first is, so rows are independent.

_emissions_?
	What is observed; see below. Columns are independent given the state.

_priors_?
	Observe a classifier's columns _p\_STATE_; these are the states' shares of its
	training rows. A state's likelihood is p / prior + 0.01, so that no single
	row rules it out. A state whose prior is 0 is never decoded. A model needs
	_priors_, _emissions_ or both.

_weight_?
	Multiplies each row's log-likelihood. 1 by default.

_memory_?
	The share of the transitions' effect that decoding keeps, from 0 to 1; for the
	rest, the state is drawn as in a first row. 1 by default.

_background_?
	A state that is the answer only where it is as likely as all others together.
	Viterbi decoding ignores it.

_hop_?, _window_?
	Seconds between rows and within one. A stream of other windows is refused. For
	another hop the transitions are converted: whole hops by powers of the matrix,
	and a fraction of one as a step taken with that chance. Where rows then overlap
	more, the weight falls in proportion. Without _hop_, one row is one step.

_synthetic_?
	True if it was trained on made-up data. Its results are then marked so.

_comment_?, _training_?
	Not read. *hmm-sink* notes its _rows_ and _sequences_, and for Baum-Welch the
	_iterations_ and the _log\_likelihood_ before the last update.

## Emissions

Each has a _column_ and one of these as its _kind_:

_gaussian_
	With _means_, _variances_ and a _unit_? that the column must not contradict.

_categorical_
	With up to 4,096 _values_ (texts or numbers), and _probabilities_: for each
	state, the list of P(value | state).

_conditional_
	The same, but the lists hold P(state | value), which sum to 1 over the states.
	They are used as likelihoods, so several columns multiply. That reproduces
	published product rules; it is Bayes' rule only if the states are equally common.

## In a stream

A classifier that *train-sink*(1) trained on windows hands on a model as the attribute
_hmm_ of each segment, whose text is this JSON. *hmm*(1) decodes each segment with its
own, and removes it. *hmm-sink*(1) keeps only the priors, averaged over the segments.

# EXAMPLES

```
$ cat >moving.json <<'EOF'
> { "format": "ethoduct-hmm", "version": 1,
>   "states": ["still", "moving"],
>   "transitions": [[0.99, 0.01], [0.01, 0.99]],
>   "emissions": [{ "kind": "categorical", "column": "label",
>                   "values": ["none", "flap", "rock", "flap-rock"],
>                   "probabilities": [[0.97, 0.01, 0.01, 0.01], [0.1, 0.3, 0.3, 0.3]] }] }
> EOF
$ sim-src watch --duration 40ms | hmm moving.json | csv-sink --columns label,predicted
label,predicted
none,still
none,still
```

# SEE ALSO

*hmm*(1), *hmm-sink*(1)
