# DESCRIPTION

Trains a model for *hmm*(1), and writes it as the JSON of *ethoduct-hmm*(5).

It observes a _predictions_ stream's probabilities, or another stream's features
or signals. A text column is categorical and a numeric one Gaussian. Sequences
end as in *hmm*(1). Missing values are left out of the estimates.

## From labels

By default the states are the values of _label_, and the model is counted from the
labelled rows. A recording may begin at any moment, so a state's start
probability is its share of the rows. A state without rows is never decoded.

Use *--constant* where the label belongs to a whole sequence, such as a child's
category. *hmm --restart subject --lag 0* then shows the evidence building up.

## Without labels

*--states* runs Baum-Welch from several seeded guesses and keeps the likeliest
result. Its states are named _s1_, _s2_ and so on. *--from* starts from a model
instead; its zero probabilities, conditionals and priors stay as they are.

With *--smoothing 0* the estimates are those of maximum likelihood, and agree with
hmmlearn's to 1e-6. A variance is at least 1e-8 of its column's. A state with one
row or less takes the whole column's.

# LIMITS

The rows are held in memory, at 8 bytes a value, up to 268,435,456 values.

# EXAMPLES

```
$ sim-src watch --duration 2min | hmm-sink --states 2 --columns x,y -o two.json
$ jq -c '.states, [.emissions[].column], .training.rows' two.json
["s1","s2"]
["x","y"]
6000
```

# SEE ALSO

*hmm*(1), *ethoduct-hmm*(5), *ethoduct-stages*(7)
