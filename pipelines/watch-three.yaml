summary: watch with a sensor on each wrist and one on the trunk
extends: watch

parameters:
  left: { required: true, help: the left wrist's export }
  right: { required: true, help: the right wrist's export }
  trunk: { required: true, help: the trunk's export }
  features: { default: rhythm, help: "the set of features, as the model was trained" }
  model:
    default: $here/../models/stereotypy-three.model
    help: a model of the sensors left, right and trunk

stages:
  read: { run: merge, from: [left, right, trunk] }
  left: acc-src $left --subject=$subject --tz=$tz --unit=$unit --columns=$columns
  right: acc-src $right --subject=$subject --tz=$tz --unit=$unit --columns=$columns
  trunk: acc-src $trunk --subject=$subject --tz=$tz --unit=$unit --columns=$columns
