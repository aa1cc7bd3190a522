summary: find episodes of stereotypy in wrist recordings, print them and write a report

parameters:
  input:
    help: an accelerometer export, or an app's folder or zip
    required: true
    many: true
  report: { default: report.html, help: the page to write }
  model: { help: "a model from watch-train, instead of the bundled one" }
  subject: { help: the participant }
  unit: { help: "g, mg or m/s2, where the file does not tell" }
  tz: { help: "where it was recorded, such as Europe/Paris" }
  window: { default: 2s, help: "the length of a window, as the model was trained" }
  hop: { help: the step from one window to the next }

stages:
  read: acc-src $input --subject=$subject --unit=$unit --tz=$tz
  window: window $window --hop=$hop
  features: wvfeat
  classify: bagtree $model
  episodes: bouts
  print: csv-sink
  report: report-sink -o $report
