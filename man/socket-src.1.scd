# DESCRIPTION

Listens on a socket and reads what each sender writes as *acc-src*(1) reads a file:
CSV lines such as _t,x,y,z_, with or without a heading. Rows go out as they come,
once the first 16 have settled the unit and the clock. It runs until a signal ends
it, in success.

A Unix socket is its owner's only, and a bare port is on loopback. There is no
token or encryption: name another address only on a network that you trust. For
CSV lines on a pipe, use *acc-src*.

# SENDERS

Senders are served one after another, and each connection is a segment, so two
are never mixed into one signal. A sender may leave and come back, and need not
repeat its heading. One that has been silent for 3 s gives way to one that is
waiting. Each wearer needs a *socket-src* of their own.

A line that cannot be read is left out and noted. A sender whose data cannot be
understood, or differs in kind from the first one's (in gravity, or by a new label
column), is cut off and noted. The stream goes on.

# SILENCE

After the first sample, silence gives two ticks a second. They follow the sender's
clock, *--lateness* behind. Data that comes later than that is kept, and starts a
new segment.

# EXAMPLES

```
$ sim-src watch --duration 2s | csv-sink -o wrist.csv
$ timeout 2 socket-src wrist.sock | csv-sink -o live.csv &
> sleep 1
> python3 -c '
> import socket
> sender = socket.socket(socket.AF_UNIX)
> sender.connect("wrist.sock")
> sender.sendall(open("wrist.csv", "rb").read())'
> wait; wc -l <live.csv
101
```

# SEE ALSO

*acc-src*(1), *phone-src*(1), *ethoduct*(1)
