summary: find episodes of stereotypy in wrist recordings, print them and write a report

parameters:
  input:
    help: an accelerometer export, or an app's folder or zip
    required: true
    many: true
  report: { default: report.html, help: the page to write }
  elan: { help: "also write the episodes to this ELAN file, for review" }
  model: { help: "a model from watch-adapt or watch-train, instead of the bundled one" }
  subject: { help: the participant }
  tz: { help: "where it was recorded, such as Europe/Paris" }
  unit: { help: "g, mg or m/s2, where the file does not tell" }
  columns: { help: "the file's columns, where it does not tell, such as subject,label,t,x,y,z" }
  counts_per_g: { help: "for a file of raw counts: how many make 1 g" }
  zero: { help: "for a file of raw counts: those at 0 g, as X,Y,Z" }
  window: { default: 2s, help: "the length of a window, as the model was trained" }
  hop: { help: the step from one window to the next; by default they do not overlap }
  features: { help: "the set of features; rhythm is enough for the bundled model, and faster" }
  lag: { help: "decide each window after this long, as a live rig must" }

stages:
  read: >-
    acc-src $input --subject=$subject --tz=$tz --unit=$unit --columns=$columns
    --counts-per-g=$counts_per_g --zero=$zero
  window: window $window --hop=$hop
  features: wvfeat --set=$features
  classify: bagtree $model
  decode: hmm --lag=$lag
  episodes: bouts
  print: csv-sink --table terminal
  report: report-sink -o $report
  review: { run: elan-sink -o $elan, when: $elan }
