# DESCRIPTION

A pipeline file names stages and their links; see *ethoduct-pipeline*(5).
_PIPELINE_ is the name of a shipped one, or else a path.

*ethoduct run* _PIPELINE_ [_NAME_=_VALUE_...]
	Runs it. _STAGE_._OPTION_=_VALUE_ gives any stage an option, as in
	_read.unit=mg_, and _true_ gives a flag. Bare words go to the first parameter,
	so that _ethoduct run watch \*.csv_ works.

*ethoduct check* _PIPELINE_ [_NAME_=_VALUE_...]
	Finds unknown programs, options and parameters, bad values, streams that do
	not fit and undeclared cycles, each with its file and line. *run* refuses the
	same faults before any data moves. *check* also has each source and filter
	load what it names, and warns of files that are not there. It needs no value
	for a required parameter.

*ethoduct graph* _PIPELINE_ [_NAME_=_VALUE_...]
	Draws it as text, or with *--dot* for Graphviz.

*ethoduct list* [_PIPELINE_]
	Shows the shipped pipelines and the stages, or one pipeline's parameters.

*ethoduct status* [_RUN_]
	Shows each link of your running pipelines; root sees everyone's.

*ethoduct keys* _NAME_...
	Makes _NAME.key_ and _NAME.pub_ for links between machines; see *ethoduct-links*(7).

# FAILURE

When a stage fails, the others are stopped and the run fails with one message,
which names the stage where the failure began. A program that exits with 0 and
leaves part of its input unread has failed too. Files of unfinished streams stay
_FILE.partial_. A reader of the run's own output may leave early, as *head*(1) does.

# STOPPING

On SIGTERM, SIGINT or SIGHUP the sources get SIGTERM, and the ends of their
streams drain the rest. A live run so ends in success, with every file closed. A
run that had more of a file to read fails, and so does one whose stream comes
from outside and does not end within 2 s.

A stage that holds the stop up for *--grace* is killed and named. A sink that is
still at work on a whole stream, such as *train-sink*, is left to finish. A second
SIGINT, or SIGQUIT, kills at once.

No process outlives the run, even one that forks or ignores signals. If *ethoduct*
itself is killed, its child _rig-keeper_ gives the stages 1 s to drain and kills
what is left. If both are killed together the stages die, but not what they forked.

# STATUS

_rows_, _rows/s_
	What the reader has taken: in all, and during *--period*.

_waiting_, _lag_
	Rows that are written but not yet taken, and how far the reader is behind the
	writer in the stream's own time. In JSON the lag is in seconds.

_gaps_, _lost_
	The gaps that have passed, and the rows that they count as lost.

_reader_
	_starting_, _running_, _stuck_, _ended_ or _failed_. A stage that waits for input is
	running; one that cannot write, or does not move, is stuck. The last stuck
	one holds up the others.

Only ethoduct's own stages count rows. What is not known is -, or null in JSON.

# SERVICE MANAGERS

With *NOTIFY_SOCKET* set, a run reports ready once every stage has started and
the sources listen. With *WATCHDOG_USEC* it feeds the watchdog only while no stage
is stuck, and names one that is. A program that is not one of ours is stuck if it
is suspended or leaves its input unread. _ethoduct@.service_ runs
_/etc/ethoduct/NAME.yaml_ so.

# EXIT STATUS

0 for success, 1 if a stage failed, 2 for a fault in the command line or the
pipeline file.

# EXAMPLES

```
$ sim-src watch --duration 30min --seed 1 | csv-sink -o coded.csv
$ sim-src watch --duration 5min --seed 2 | csv-sink -o wrist.csv
$ ethoduct run watch-train input=coded.csv model=wrist.model
$ ethoduct run watch input=wrist.csv model=wrist.model report=day.html | cut -d, -f3 | head -2
class
...
$ ethoduct graph watch input=wrist.csv read.unit=g
read: acc-src wrist.csv --unit=g
↓
window: window 2s
...
├─ print: csv-sink --table terminal
└─ report: report-sink -o report.html
```

# SEE ALSO

*ethoduct-pipeline*(5), *ethoduct-stages*(7), *ethoduct-links*(7)
