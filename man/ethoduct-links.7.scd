ethoduct-links(7) "ethoduct"

# NAME

ethoduct-links - joining stages by descriptors, files and ZeroMQ

# DESCRIPTION

A stage reads standard input and writes standard output unless it is given
endpoints. The rows are the same whatever carries them, and none of these options
is recorded in the provenance.

*--in* _ENDPOINT_
	Where a filter or sink reads. A stage with several inputs, such as *merge*(1),
	takes *--in* _NAME=ENDPOINT_ for each; its *--describe json* has _several\_inputs_.

*--out* _ENDPOINT_
	Where a source or filter writes, instead of standard output. If it is repeated,
	each endpoint gets every frame, at the pace of the slowest reader.

*--tap* _ENDPOINT_
	Also offers the output to monitors, over ZeroMQ. See TAPS.

# ENDPOINTS

*-*
	Standard input or output.

*fd:*_N_, */dev/fd/*_N_
	An inherited descriptor.

_PATH_
	A file or a named pipe. A new file is readable by its owner only.

*ipc://*_PATH_
	ZeroMQ on this machine, through a socket that only its owner can use.

*tcp://*_HOST_*:*_PORT_
	ZeroMQ over TCP. Without keys the host must be _localhost_, _127.x.x.x_ or _[::1]_,
	which every user of the machine can reach.

One end of a ZeroMQ link binds and the other connects. *--out* and *--tap* bind, *--in*
connects, and the host \* (every interface) always binds. A prefix overrides this:
*--in bind:ipc://rig* pairs with *--out connect:ipc://rig*.

# LOSSLESS LINKS

A link carries one stream from one writer to one reader. Either may start first,
and waits *--link-wait* (5 min) for the other. The writer keeps each frame until the
reader has taken it, and waits once it holds 2 MiB or 4,096 frames. It succeeds
only when the reader has taken the end.

[[ *What happens*
:[ *Result*
|  a peer is slow, busy or suspended
:  the other waits, for any length of time
|  a TCP connection is cut
:  the link resumes, with each row exactly once
|  it stays cut for *--link-timeout* (20 s)
:  both ends fail and say so
|  a peer dies
:  the other fails: at once on ipc, after the timeout on TCP
|  a peer restarts
:  both ends fail and say so; started again, they pair anew
|  a second reader or writer comes
:  it fails, and the link goes on
|  a client sends something else
:  it is ignored or cut off, and the link goes on

Across a network, a suspended process cannot be told from a cut cable, and has the
same time to come back.

# TAPS

A tap serves up to 16 monitors, which are any stages with *--in*. They may come and
go, and the stage never waits for them. Each gets the header and the current
segment, then rows as fast as it takes them. The rows that it missed, before it
came or by being slow, are gaps _dropped in transit_ with their counts, so that
rows and lost rows add up to the stream's total.

# KEYS

Other machines are reached only with CURVE keys, which encrypt the link and prove
both ends. *ethoduct keys* _NAME_ makes them, as _NAME.key_ and _NAME.pub_. Each end gives its own secret key with
*--link-key*, and:

*--link-allow* _FILE_
	At the end that binds: a file of public keys that may connect, one a line. It
	may be repeated, and secures every endpoint that the stage binds.

*--link-server* _FILE_
	At the end that connects: the public key of the end that binds. Give one for all
	the endpoints that the stage connects to, or one for each, inputs first.

Keys leave a stage's ipc endpoints alone, unless it has no TCP endpoint.
A client with a wrong key fails and says so; the other end goes on.

```
rig$  acc-src --out 'tcp://*:5601' --link-key rig.key --link-allow desk.pub
desk$ window 2s --in tcp://rig:5601 --link-key desk.key --link-server rig.pub
```

# CLOCKS

The reader of a link times round trips to the writer. When a live segment arrives
and the two machines' clocks differ by more than half the best recent round trip,
it gives the segment the attributes _clock\_offset_, the seconds to add to reach the
reader's clock, and _clock\_offset\_error_. They add up over several links. Times are
not changed: recordings keep the attributes, and *merge*(1) applies them.

The offset is that at the start of the segment. Run NTP on rigs whose segments last
for days, since free clocks drift by seconds in that time.

# PROTOCOL

The end that binds is a ROUTER, and the end that connects a DEALER. Each message has
one part: the bytes _ED1_, a letter, two little-endian uint64, and a body. The first
integer is the sender's id, random and fixed for its life; the second is _n_.

[[ *Letter*
:[ *From*
:[ *n*
:[ *Body*
|  F
:  writer
:  its number, from 0
:  one frame
|  E
:  writer
:  the number after the last F
:  none
|  P
:  writer
:  0
:  none, or the clock in an R and then the writer's
|  R
:  reader
:  how many F and E it has taken
:  none, or its clock
|  X
:  either
:  0
:  none on leaving, or why it refuses

The end that connects speaks first. Each end sends P or R four times a second; on one
machine, other programs need do so only after a reconnection. A reader also sends R for each
1 MiB or 1,024 frames, and for the E. It ignores an F or E that is not the next; a
writer that has been reconnected starts again from the last R. A clock is an int64 of
Unix nanoseconds. Between machines, a connection counts as cut after 4 s of silence.

# LIMITS

A client is cut off for a message over 4 KiB to a writer, or over the largest frame
to a reader. libzmq puts no limit on the parts of one message, so on a machine with
users that you do not trust, use ipc or keys rather than plain TCP.

# EXAMPLES

One source, a recording and a table:

```
$ sim-src watch --duration 1min --out ipc://raw --out ipc://copy &
> rec-sink --in ipc://copy day.rec &
> csv-sink --in ipc://raw | wc -l; wait
3001
```

A reader in Python:

```
$ cat >count.py <<'EOF'
> import random, struct, sys, msgpack, zmq
> link = zmq.Context().socket(zmq.DEALER)
> link.connect(sys.argv[1])
> me, taken, rows, kind = random.getrandbits(64), 0, 0, None
> while True:
>     link.send(struct.pack("<4sQQ", b"ED1R", me, taken))
>     if kind == b"ED1E":
>         break
>     message = link.recv()
>     kind, writer, n = struct.unpack_from("<4sQQ", message)
>     if kind == b"ED1X":
>         sys.exit("the writer left")
>     if kind != b"ED1P" and n == taken:
>         taken += 1
>         frame = msgpack.unpackb(message[20:]) if kind == b"ED1F" else {}
>         rows += frame["rows"] if frame.get("frame") == "block" else 0
> link.poll(1000)  # for the writer's X
> print(rows, "rows")
> EOF
$ sim-src watch --out ipc://rig & python3 count.py ipc://rig; wait $!
30000 rows
```

# SEE ALSO

*ethoduct-stages*(7), *ethoduct-frames*(5), *ethoduct*(1), *merge*(1), *rec-sink*(1)
