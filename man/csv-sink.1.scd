# DESCRIPTION

Writes a line of column names, then a line for each row of any stream. Times are
in seconds, exact to the nanosecond. Numbers have the fewest digits that read
back as the same value. A missing value is an empty cell. An array becomes a
column for each of its values, such as _samples\_x\_0_.

The columns _subject_, _visit_ and _synthetic_ follow the stream's own, where the
stream has those facts. Gaps are not rows and are not written;
*json-sink --frames* shows them.

*--table terminal* suits pipeline files: people see the table that any stage prints
on a terminal, and programs get CSV. With *--columns* it is always CSV.

Text that a spreadsheet would run as a formula gets a leading apostrophe.

If the stream fails, the rows so far are kept and the last line starts with
_# PARTIAL:_. With *-o* the file is then named _FILE.partial_.

# EXAMPLES

```
$ sim-src watch --duration 60ms | csv-sink --columns t,label,subject
t,label,subject
1767258000,none,sim01
1767258000.02,none,sim01
1767258000.04,none,sim01
```

# SEE ALSO

*json-sink*(1), *ethoduct-stages*(7)
