summary: watch CSV lines on a socket, record them, and write a report each day
extends: watch

parameters:
  listen: { default: wrist.sock, help: "a Unix socket's path, a port on loopback, or IP:PORT" }
  recording: { default: raw.rec, help: where to record the raw stream; a new part each day }
  reports: { default: reports, help: the folder for each day's page }
  lag: { default: 2s, help: how long each window waits for later ones before it is decided }
  tap: { help: "an endpoint for monitors of the labels, such as ipc://labels" }

stages:
  read: >-
    socket-src $listen --subject=$subject --unit=$unit --tz=$tz --columns=$columns
    --counts-per-g=$counts_per_g --zero=$zero
  record: { run: rec-sink $recording --rotate-time 1d, after: read }
  decode: { tap: $tap }
  report: report-sink --daily $reports
  review: ~
