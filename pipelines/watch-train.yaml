summary: train a model for watch from labelled wrist recordings
extends: watch

parameters:
  labels: { help: "a coder's intervals, unless the input has a label column" }
  origin: { help: "when the coded video began: first, or a date and time; see man label" }
  model: { default: watch.model, help: the file to save the model in }
  features: { help: "the set of features, such as paper; see man wvfeat" }
  learner: { help: the kind of model; see man train-sink }

stages:
  label: { run: label $labels --origin=$origin, when: $labels, after: read }
  classify: ~
  decode: ~
  episodes: ~
  print: ~
  report: ~
  review: ~
  train: train-sink --learner=$learner -o $model
