ethoduct-pipeline(5) "ethoduct"

# NAME

ethoduct-pipeline - pipeline files, version 1

# DESCRIPTION

A pipeline file is YAML that names stages, each a command. *ethoduct*(1) runs it.

```
summary: count the windows of a recording
parameters:
  input: { required: true, help: an accelerometer export }
  length: 2s
stages:
  read: acc-src $input
  raw: rec-sink raw.rec
  cut: window $length
  print: csv-sink --columns t
```

A stage reads the nearest stage above it that is not a sink. So _raw_ and _cut_ both
read _read_. A source reads none. Sources and sinks are known by their programs'
names, which end in _-src_ and _-sink_. A stage that reads no other has the run's
standard input, and one that no other reads has its standard output.

The file's keys are _stages_, and optionally _summary_, _parameters_, _extends_ and
_version_ (1).

# STAGES

A stage is _NAME: COMMAND_, or _NAME:_ with these keys. A name has letters, digits,
\_ and -.

_run_
	The command: words split as a shell would, with its quotes, or a list of words.
	No shell runs it. ethoduct's stages are those beside *ethoduct*; any other
	program is found on PATH, or by its path.

_from_
	What it reads: a link, or a list of them for *merge*(1). _[]_ is nothing.

_feedback_
	Links that may close a cycle. See FEEDBACK.

_to_
	Endpoints outside the pipeline that get its stream too.

_tap_
	Endpoints for monitors, which never slow it.

_keys_
	The *--link-* options that secure its endpoints.

_when_
	A parameter, as in _$labels_. Without a value for it the stage is left out, and
	its readers read what it would have.

_after_
	Moves it below that stage, which puts it into an inherited chain.

_accepts_, _produces_
	The schemas of a program that is not one of ours, for *ethoduct check*.

A link is _STAGE_, which is a pipe; _STAGE via ENDPOINT_, which is ZeroMQ; or an
_ENDPOINT_ outside the pipeline. It may end in _as NAME_, the name that *merge* gives
the input instead of the stage's. Endpoints are in *ethoduct-links*(7); write a
file as _./FILE_. Every reader of a stage gets every frame, at the pace of the
slowest.

Any program that reads and writes *ethoduct-frames*(5) on standard input and output
can be a stage. Where it has several readers or an endpoint, the runner adds a
*relay*(1), named _STAGE/in_ or _STAGE/out_. Give such a source _from: []_ unless it
comes first, and give the stage below such a sink a _from_.

# PARAMETERS

A parameter is _NAME: DEFAULT_, or _NAME:_ with these keys. A name has letters,
digits and \_.

_default_, _help_
	Its value unless one is given, and what *ethoduct list* says of it.

_required_
	If true, it must have a value.

_many_
	If true, it may be given many times, and its word is repeated for each value.
	A list as _DEFAULT_ implies it.

_flag_
	If true, its value is _true_ or _false_, and _--option=$name_ is _--option_ or
	nothing.

_$name_ or _${name}_ puts the value into a word, after the words are split. So a
value stays within one argument, whatever it holds. A word whose parameter has no
value is left out: write an optional one as _--option=$name_. _NAME=_ takes a default
away. _$here_ is the folder of the file that says it, also at the start of a default,
and _$$_ is a dollar sign. Other paths start from the folder where the pipeline is run.

# VARIANTS

_extends_ names a shipped pipeline, or a file beside this one, to start from. A
stage or parameter of the same name changes only the keys that it gives. _NAME: ~_
removes a stage, and new stages come last. Parameters that no stage uses any more
are dropped.

# FEEDBACK

A cycle is refused unless one of its links is _feedback_, as a robot's replies to
the protocol that commands it:

```
stages:
  gaze: ./gaze-src
  protocol: { run: ./protocol, feedback: robot }
  robot: ./robot
  log: rec-sink replies.rec
```

A program reads its feedback from the paths in *ETHODUCT_FEEDBACK*, separated by
spaces. It must send its header without waiting for the feedback's, and its end
when its standard input ends. It may then read the feedback to its end, or exit;
what is still to come is dropped. The writer of feedback never waits: the runner
holds up to 64 MiB, and fails the run beyond that. So the cycle cannot lock at
the header, on a full pipe or at the end.

Stages of ours that need every input's header first, such as *merge*, take no
feedback, and *ethoduct check* says so.

# LIMITS

A file has at most 256 KiB, 8 levels of nesting, and 1,024 anchors and aliases,
which may expand it to 1 MiB. _extends_ goes 8 deep. A pipeline has at most 1,024
stages and 256 parameters, a stage 256 inputs, and a name 48 characters.

# EXAMPLES

```
$ cat >wrists.yaml <<'EOF'
> parameters:
>   length: 10s
>   link: { help: a ZeroMQ endpoint instead of a pipe }
> stages:
>   wrist: sim-src watch --duration $length
>   raw: csv-sink -o raw.csv
>   cut: { run: window 2s, from: wrist via $link }
>   print: csv-sink --columns t
> EOF
$ ethoduct run wrists.yaml length=5s link=ipc://wrist
t
1767258000
1767258002
$ cat >longer.yaml <<'EOF'
> extends: wrists.yaml
> stages:
>   raw: ~
>   cut: window 4s --hpo 1s
> EOF
$ ethoduct check longer.yaml 2>&1 | cut -d'(' -f1
ethoduct: longer.yaml:4: stage cut: unknown option --hpo
```

# SEE ALSO

*ethoduct*(1), *ethoduct-links*(7), *ethoduct-frames*(5)
