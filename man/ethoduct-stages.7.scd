ethoduct-stages(7) "ethoduct"

# NAME

ethoduct-stages - what every ethoduct source, filter and sink has in common

# DESCRIPTION

A source, whose name ends in _-src_, writes a stream to standard output. A filter
reads one and writes one. A sink, whose name ends in _-sink_, reads one and writes
a file or text. The format is in *ethoduct-frames*(5). *--in* and *--out* put a
file, a descriptor or ZeroMQ in the pipe's place; see *ethoduct-links*(7).

With a terminal on standard output, a source or filter prints a table instead.
With one on standard error, slow work shows a progress bar.

Rows are sent when a block is full or the input would block, so files go fast and
live streams have no buffering delay. The same input, options and seed give the
same rows, however the input was cut into blocks.

Whole streams with the same columns and attributes may follow each other, and are
read as one stream of several recordings. It keeps the first one's provenance.

Durations are written _500ms_, _2s_, _1.5min_, _1h30min_ or _10d_.

# FAILURE

A stream that does not end in success has failed. Every later stage then says
where the failure began and exits with 1, so _pipefail_ is not needed.

A file named with *-o* is written as _FILE.partial_, readable by its owner only,
and is renamed when the stream has ended in success. After a failure it keeps the
results so far, and an older _FILE_ is untouched.

# SIGNALS

On SIGINT, SIGTERM or SIGHUP a source ends its stream: in success if it is live,
and in failure if it had more of a file to read. Any other stage waits 2 s for
that end to reach it and then fails. A stage that still cannot finish dies 10 s
later. A second SIGINT kills at once.

When the next stage closes the pipe, as *head*(1) does, a stage ends quietly with
status 0.

# EXIT STATUS

0 for success, 1 for bad data or a failure, 2 for bad usage.

# ENVIRONMENT

*ETHODUCT_SIMD*
	_base_ or _avx2_ keeps to those vector instructions. By default a stage uses
	the widest that the processor has. Results can differ between them in the
	last digit.

# EXAMPLES

```
$ (sim-src watch --seed 1; sim-src watch --seed 2) | csv-sink | wc -l
60001
$ sim-src watch | head -c 100000 | csv-sink -o cut.csv 2>/dev/null || ls
cut.csv.partial
```

# SEE ALSO

*ethoduct-frames*(5)
