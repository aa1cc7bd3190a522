ethoduct-recording(5) "ethoduct"

# NAME

ethoduct-recording - the files of rec-sink and rec-src, version 1

# DESCRIPTION

A recording is the parts _FILE_, _FILE.part000002_ and so on. Each run of *rec-sink*(1)
starts a part, and only appends. A part is a sequence of records: 72 bytes of
little-endian fields, then a frame as in *ethoduct-frames*(5).

[[ *Type*
:[ *Field*
|  4 bytes
:  0x89, then EDR
|  uint16
:  version: 1
|  uint16
:  kind: an ASCII letter
|  uint64
:  run: the number of its first part
|  uint64
:  segment, from 1 in each run
|  uint64
:  D records before this one in the run
|  uint64
:  rows before this record in the run
|  2 int64
:  the least and the greatest time in it; the first is greater if it has none
|  uint32
:  rows in the frame
|  uint32
:  bytes in the frame
|  uint32
:  CRC-32 of the frame
|  uint32
:  CRC-32 of the 68 bytes above

The kinds are:

*H*, *S*
	The header and the current segment. Both are repeated at each end of a part and
	about every 256 KiB, and a segment where it ends.

*D*
	A block, a gap or a tick.

*E*
	The end frame.

*C*, *F*
	The last record of a part, with no frame and with the times of the whole part.
	_F_ says that the run ended there in success.

After damage, a reader searches for the next record whose checksums hold. Its counts
say how much was lost, and the repeats supply a lost header or segment.

# EXAMPLES

The frames of a sound part, in Python:

```
$ sim-src watch --duration 2s | rec-sink wrist.rec
$ cat >list.py <<'EOF'
> import struct, sys, msgpack
> part = open(sys.argv[1], "rb")
> while head := part.read(72):
>     mark, version, kind, *place, rows, size, _, _ = struct.unpack("<4s2H4Q2q4I", head)
>     frame = part.read(size)
>     if chr(kind) == "D":
>         print(msgpack.unpackb(frame)["frame"], rows)
> EOF
$ python3 list.py wrist.rec
block 100
```

# SEE ALSO

*rec-sink*(1), *rec-src*(1), *ethoduct-frames*(5)
