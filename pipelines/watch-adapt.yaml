summary: adapt a model for watch to one child, from a few labelled minutes
extends: watch-train

parameters:
  base: { help: "the model to start from, instead of the bundled one" }
  model: { default: child.model }

stages:
  label: label $labels --origin=$origin --partial
  train: adapt-sink $base -o $model
