summary: train a model for watch from labelled wrist recordings
extends: watch

parameters:
  labels: { help: "a coder's intervals, unless the input has a label column" }
  model: { default: watch.model, help: the file to save the model in }
  learner: { help: the kind of model; see man train-sink }

stages:
  label: { run: label $labels, when: $labels, after: read }
  classify: ~
  episodes: ~
  print: ~
  report: ~
  train: train-sink --learner=$learner -o $model
