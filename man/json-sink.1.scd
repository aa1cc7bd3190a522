# DESCRIPTION

Writes one JSON object for each row of any stream. Times are in seconds, arrays
are nested lists, and a missing or infinite value is _null_. The keys _subject_,
_visit_ and _synthetic_ are added where the stream has those facts.

With *--frames*, the other frames stand between the rows. They have the keys
given in *ethoduct-frames*(5), and so a key _frame_.

If the stream fails, the rows so far are kept and the last line is an end frame
with _"partial":true_. With *-o* the file is then named _FILE.partial_.

# EXAMPLES

```
$ sim-src watch --duration 20ms | json-sink | jq -c '[.t, .label, .synthetic]'
[1767258000,"none","yes"]
$ sim-src watch | json-sink --frames | jq -r 'select(.frame).frame'
header
segment
end
```

# SEE ALSO

*csv-sink*(1), *ethoduct-stages*(7)
