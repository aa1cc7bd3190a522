# DESCRIPTION

Reads accelerometer files and writes _t_, _x_, _y_ and _z_, in g and with the
device's own signs. It works out each file's layout, unit and clock. Where a file
cannot tell one of them, it stops and names the option that can. Rows are passed
on as they are; *window*(1) deals with uneven steps, holes and jumps.

Each file is a recording. Columns named _subject_ (or _participant_, _user_), _visit_
(or _session_) and _label_ (or _activity_, _class_, _behaviour_) are carried, and a new
subject or visit starts a new recording. Those columns come before *--subject*,
*--visit* and *--names*. Of several files with no visit, each has its path as one.

Lines on a pipe are passed on as they come, after the first 16. A pipe that is
still open 0.25 s after those, and has brought under 32 KiB, is live: silence gives
ticks, as in *socket-src*(1), and a signal ends the stream in success. Any other
pipe is a replay, which a signal fails unless it has slowed to under 1 MB/s.

# DEVICES

These need no options:

- ActiGraph raw CSV, with or without times
- Axivity AX3 and AX6 (the file's name must say so if gravity does not)
- Empatica E4 _ACC.csv_
- GENEActiv raw CSV
- MetaWear
- phyphox
- Physics Toolbox
- SensorLog
- Sensor Logger: single files, or the exported folder or zip
- Shimmer, calibrated; its wide-range sensor before its low-noise one
- any table with headings like _t,x,y,z_, _time,acc\_x,..._ or _ax,ay,az_, or with no
  headings and the columns in that order

From a folder or zip it takes a watch's file before a phone's. An iPhone's
_Accelerometer.csv_ and _Gravity.csv_ are added up, and the time zone comes from
_Metadata.csv_. Epoch counts and other summaries hold no acceleration and are
refused.

# UNIT AND GRAVITY

The unit comes from the options, else the headings, else the device, else the size
of gravity in the first 2,048 rows: the median length of one-second means, which
must be 0.6 to 1.5 times 1 g in g, mg or m/s2. For g, half of eight or more must also lie
within a fifth of that median, since movement alone can average 1 m/s2.

Where that size is under 0.4 g, or the device says so, the stream is marked as
having gravity _removed_. A model trained with gravity refuses it.

# TIME

Numbers are read in the unit that makes them Unix times between 1990 and 2100;
else the one that the heading names; else the one that gives 1 to 1,000 rows a second.
Where a spreadsheet has rounded Unix times to _1.70955E+18_, a column of dates
is used instead, or else one of seconds elapsed, on a relative clock.

Dates and times may be written in most ways. Without an offset they are local
time. *--tz* turns them into Unix time, so that a change to summer time is no
jump, whether or not the device's clock followed it. A time of day with no date
counts from the first midnight.

# FILES AS PEOPLE SAVE THEM

Any file that ethoduct reads as CSV may be gzipped; be in UTF-8, or UTF-16 with a
byte-order mark; have commas, semicolons, tabs, bars or spaces between cells; and
have decimal commas, any line ends, empty rows and a title above the headings.
An accelerometer file may also have the row numbers and headings of pandas or R.

An empty cell, _NA_ or _NaN_ is a missing value, and a row with none of x, y and z
is no sample. Any other malformed row is an error that names its line; the rows
before it have been sent. A last line that was cut off is left out, with a note.
A cut within the last number shows only where the file has fixed decimals.

# LIMITS

A row has at most 1 MiB, and a value 10,000 g. The data starts within 1,000 rows.

# EXAMPLES

A plain file, whose unit is evident from gravity:

```
$ printf '%s\n' 'time;x;y;z' '0,00;0;0;9,80665' '0,02;0;4,903325;9,80665' >wrist.csv
$ acc-src wrist.csv | csv-sink
t,x,y,z
0,0,0,1
0.02,0,0.5,1
```

Raw counts with no headings, as in the Goodwin et al. recordings:

```
$ printf '%s\n' 1201257910000,236,273,187 1201257910017,265,273,187 >URI-001.csv
$ acc-src URI-001.csv --zero 236,273,245 --counts-per-g 58 --names 'URI-(\d+)' | csv-sink
t,x,y,z,subject
1201257910,0,0,-1,001
1201257910.017,0.5,0,-1,001
```

Columns in another order, as in WISDM:

```
$ printf '%s\n' '1600,A,90426708196641,0,0,9.80665;' '1600,A,90426757696641,0,0,9.80665;' |
>     acc-src --columns subject,label,t,x,y,z | csv-sink
t,x,y,z,label,subject
90426.708196641,0,0,1,A,1600
90426.757696641,0,0,1,A,1600
```

# SEE ALSO

*window*(1), *label*(1), *ethoduct-stages*(7)
