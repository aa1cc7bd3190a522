ethoduct-frames(5) "ethoduct"

# NAME

ethoduct-frames - the stream format, version 1

# DESCRIPTION

A stream is a table that arrives in blocks. It is a sequence of MessagePack maps,
called frames, whose key _frame_ gives the kind: one header; then segments, blocks,
gaps and ticks; then one end. A stream without an end has failed. Readers ignore
keys that they do not know. A key marked ? may be absent or nil.

All times are int64 nanoseconds on the segment's clock.

The same facts are in _share/ethoduct/schemas/frames.json_, beside a file for each
schema's columns.

## header

_version_
	1.

_schema_
	What the rows are, such as _samples_, _windows_ or _features_.

_columns_
	A list of maps: _name_, _type_, _role_?, _unit_?, _shape_? and _names_?. The
	type is _time_, _i64_, _f32_, _f64_, _u8_ or _text_. The role is _signal_ (what
	*window* cuts), _feature_ (what learners learn from) or _carried_, the default.
	A shape makes each row an array, last dimension fastest. The names are those
	along an array's first dimension, or the values that a text column can take.
	A row's time is _t_; a row that spans time also has _t\_end_.

_attributes_?
	Text by name, true of every row. Stages pass them on. _synthetic_ is _yes_ for
	made-up data, and _gravity_ is _included_ or _removed_.

_provenance_?
	A map of texts for each stage so far: _stage_, _version_, _options_ (with file
	names but not their folders) and, where there is one, the _model_'s hash.

## segment

Starts one recording. Windows, context and decoders never reach across it. Rows
that come before any segment get one with no names and a relative clock.

_subject_?, _visit_?, _source_?
	The participant, the occasion, and the file or device.

_clock_?, _zone_?
	_relative_, the default, counts from an arbitrary start. _unix_ counts from 1970
	in UTC; a zone says where it was recorded. _local_ was recorded as local time:
	with a zone, the times have been converted to Unix time; without one they
	are the clock's readings, counted as if it showed UTC.

_rate_?, _attributes_?
	The source's nominal samples a second, and other texts by name.

_live_?
	True if rows are sent as they happen, so that a long silence means a fault.

## block

_seq_, _rows_
	The block's number, from 0, and its row count.

_columns_
	One item for each of the header's columns: a _bin_ of little-endian values,
	row after row. A text column is a map of _values_, a list of strings, and
	_index_, a _bin_ with an int32 for each row.

Missing is NaN in _f32_ and _f64_, the least int64 in _time_ and _i64_, and a negative
index in _text_.

## gap

No data from _start_ to _end_, for a _reason_ such as _sensor hole_, _clock jump_,
_not worn_ or _dropped in transit_. After a clock jumps back, _end_ is the earlier.
_lost\_rows_? counts the rows that were dropped.

## tick

On a live stream: there is no more data before the time _t_.

## end

_ok_ is true or false. On success _rows_ and _blocks_? are the stream's totals. On
failure _stage_? and _error_? say where it began and why. A stage that fails before
it has a header sends the end alone.

## Checksum

A frame's last key may be _crc_: a _bin_ of 4 bytes, the little-endian CRC-32 (as in
zlib) of all the frame's bytes before that key. Every ethoduct stage writes it
and checks it. A program that changes a frame drops the key.

# LIMITS

A frame has at most 64 MiB, 1,048,576 MessagePack items and 32 levels of nesting.
A stream has at most 16,384 columns, and a row 32 MiB. An array has at most 4
dimensions.

# EXAMPLES

Reading a stream in Python:

```
$ cat >read.py <<'EOF'
> import array, sys, msgpack
> codes = {"time": "q", "i64": "q", "f32": "f", "f64": "d", "u8": "B"}
> for f in msgpack.Unpacker(sys.stdin.buffer.raw):
>     if f["frame"] == "header":
>         columns = f["columns"]
>     elif f["frame"] == "block":
>         rows = {c["name"]: array.array(codes[c["type"]], cells)
>                 for c, cells in zip(columns, f["columns"]) if c["type"] != "text"}
>         print(len(rows["x"]), "rows from", rows["t"][0])
> sys.exit(not f.get("ok"))
> EOF
$ sim-src watch --duration 2s | python3 read.py
100 rows from 1767258000000000000
```

# SEE ALSO

*ethoduct-stages*(7), *json-sink*(1)
