# DESCRIPTION

Reads a table with a row for each case, for the learners, *hmm*(1) or *merge*(1). CSV
may be saved in any of the ways that *acc-src*(1) lists. ARFF may be dense or
sparse.

The class becomes the column _label_. It is the one named by *--label*; else the one
headed _label_ or _class_; else an ARFF file's last attribute, if that is nominal.

Every other column is a feature, except these, which are only carried:

- _subject_ (or _participant_, _child_, _patient_) and _visit_ (or _session_). A change in
  either starts a new recording, and evaluation keeps each subject on one side
  of a split.
- _t_ and _t\_end_, which are times in seconds.
- _id_, _row_, _index_, _name_, _file_, _date_, _timestamp_, _notes_, _comment_, _predicted_ and
  an unnamed first column; columns of dates; ARFF strings.
- those named in *--carry*.

A CSV column is numeric if at least half of its values in the file's first rows
are, and a word in it is then an error that names the line. Other columns are
nominal; their values are one if they differ only in case, single letters aside.
An empty cell, _?_, _NA_, _N/A_, _NaN_ and _null_ are missing values.

# LIMITS

A table has at most 16,384 columns, and a row 1 MiB.

# EXAMPLES

```
$ printf '%s\n' 'Pilot study' 'Child;Age;Hand;Group' 'c1;4,5;left;ASD' 'c2;;Left;TD' >pilot.csv
$ csv-src pilot.csv --label group | csv-sink
Child,subject,Age,Hand,label
c1,c1,4.5,left,ASD
c2,c2,,left,TD
```

# SEE ALSO

*eval-sink*(1), *train-sink*(1), *ethoduct-stages*(7)
