# DESCRIPTION

Writes one recording's episodes in ELAN's format, EAF 3.0, with an annotation for
each run of a class. The input is the episodes of *bouts*(1), or anything that
*bouts* takes, with the same options.

The tier is named _model-labelled_ if a model found the episodes, and otherwise
after their column. _(synthetic)_ and _(partial)_ are added where they apply. A
recording without episodes gets one annotation, _none_.

Times are milliseconds from the start of the recording. If the video began later,
give the difference as *--offset*; if earlier, a negative one. Where the sensor's
clock was set back, the times run on, as the video did.

After review, *label FILE --origin first* reads the file back, with the same
*--offset*.

# LIMITS

One recording, of at most 49 days.

# EXAMPLES

```
$ sim-src watch --duration 3min | elan-sink --column label --media lesson.mp4 -o lesson.eaf
$ sim-src watch --duration 3min | label lesson.eaf --origin first | bouts --column label |
> csv-sink --columns class,duration
class,duration
flap,20.82
flap,20.92
```

# SEE ALSO

*bouts*(1), *label*(1), *agree-sink*(1)
