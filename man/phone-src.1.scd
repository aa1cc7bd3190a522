# DESCRIPTION

Takes the HTTP push of the Sensor Logger app and writes its acceleration as
samples in g, with the device's signs and its Unix times. It runs until a signal
ends it, in success. It was written from the app's documentation, and has not been
tried with a real phone.

In the app's settings, enable HTTP push and set the push URL to
_http://IP:PORT/?token=TOKEN_. Any path will do. The token may instead be in an
_Authorization_ header, with or without _Bearer_. It is read from *--token-file*, and
appears in no command line, message or stream.

A bare port is on loopback, which a phone cannot reach: give this machine's
address on the phone's network, as in _192.168.1.5:8000_. Without *--tls-cert*, that
network can read the token and the data. With it, the phone must trust the
certificate.

# SENSORS

The first of these that the app sends is used:

. _wrist motion_, from an Apple Watch: acceleration plus gravity, in g or m/s²
. _totalacceleration_, from Android
. _accelerometer_ plus _gravity_, from an iPhone
. _accelerometer_ alone. The stream is then marked as lacking gravity; with
  *--gravity included* such messages are refused instead.

A segment holds one sensor. If the watch starts after its phone, it takes over in a
new segment and the phone is not used again; *--sensor watch* ignores the phone from
the start. Each recording in the app is a new segment.

The first device to send acceleration is the only one taken. Each wearer needs a
*phone-src* and a port of their own.

# ORDER

Messages are put in the order of their _messageId_, and a repeat is dropped. One
that is missing is awaited for *--lateness*, and then becomes a gap, _dropped in
transit_; if it comes after that it is dropped. Silence gives ticks as in
*socket-src*(1).

# ANSWERS

[[ *Status*
:[ *Meaning*
|  200
:  taken, or a repeat
|  400
:  not a message of the app, or a reading that cannot be used
|  401
:  no token, or a wrong one
|  405
:  not a POST
|  409
:  another device
|  413
:  over 8 MiB

The answer's text gives the reason, which is also noted on standard error. A
refused request changes nothing. There are at most 128 connections, 32 from one
address, and one that is idle for 15 s is closed.

# EXAMPLES

```
$ timeout 2 phone-src ./phone.sock --token-file token | csv-sink -o live.csv &
> sleep 1
> curl -s --unix-socket phone.sock "http://localhost/?token=$(cat token)" -d '{
>   "messageId": 0, "sessionId": "s", "deviceId": "d", "payload": [
>   {"name": "totalacceleration", "time": 1767258000000000000,
>    "values": {"x": 0, "y": 0, "z": 9.80665}}]}'
> wait; cat live.csv
ok
t,x,y,z
1767258000,0,0,1
```

# SEE ALSO

*socket-src*(1), *acc-src*(1), *ethoduct*(1)
