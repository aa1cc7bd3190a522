# DESCRIPTION

Writes the stream that it reads, and adds nothing to the provenance. With *--in*,
*--out* and *--tap* it gives a program that knows only standard input and output
the links of *ethoduct-links*(7). *ethoduct run* puts one there by itself.

# EXAMPLES

```
$ sim-src watch --duration 2s | relay --out copy.frames --out - | csv-sink | wc -l
101
$ csv-sink <copy.frames | wc -l
101
```

# SEE ALSO

*ethoduct-links*(7), *ethoduct-pipeline*(5)
