summary: watch for a recording made by watch-live or rec-sink
extends: watch

parameters:
  input: { help: the recording }
  from: { help: start at this time; see man rec-src }
  to: { help: stop at this time }
  lag: { default: 2s, help: "as in watch-live; lag= lets all later windows count" }
  realtime: { flag: true, help: replay at the pace at which it was recorded }

stages:
  read: rec-src $input --from=$from --to=$to --realtime=$realtime
