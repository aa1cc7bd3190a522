# socket-src and phone-src, with senders that misbehave.
# shellcheck disable=SC2016,SC2154
load helpers
load rig

# listen SOURCE...: its frames go to `frames`. Sets $address, as the source announces it.
listen() {
    start "$@" --out frames
    eventually grep -q 'listening on\|push to' err
    address=$(sed -n 's|.*listening on ||p; s|.*push to \(.*\)/?.*|\1|p' err)
}

outline() {
    json-sink --frames <frames | jq -r 'select(.frame != "tick").frame // "rows"' | uniq | xargs
}

ticks_at_least() {
    (($(json-sink --frames <frames 2>/dev/null | grep -c '"tick"') >= $1))
}

senders() {
    /usr/bin/python3 -c "import http.client, json, random, socket, ssl, time
address = '$address'

def connect():
    sender = socket.socket(socket.AF_INET if ':' in address else socket.AF_UNIX)
    sender.connect(('127.0.0.1', int(address.split(':')[1])) if ':' in address else address)
    return sender

def lines(first, last):
    return ''.join(f'{i / 50},1,0.25,{i / 1000}\n' for i in range(first, last)).encode()

def reading(name, i, **values):
    return {'name': name, 'time': 1767258000 * 10**9 + i * 20_000_000, 'values': values}

def xyz(name, i, x=0, y=0, z=9.80665):
    return reading(name, i, x=x, y=y, z=z)

def wrist(i, g=1):
    return reading('wrist motion', i, accelerationX=g / 2, accelerationY=0, accelerationZ=0,
                   gravityX=0, gravityY=0, gravityZ=-g)

def request(body, method='POST', path='/data', **headers):
    server = http.client.HTTPConnection(address.split('//')[1])
    server.request(method, path, body, headers)
    return server.getresponse().status

def push(number, payload, session='s', device='d'):
    message = dict(messageId=number, sessionId=session, deviceId=device, payload=payload)
    return request(json.dumps(message), Authorization='Bearer ' + open('token').read().strip())

def batch(number):
    return [xyz('totalacceleration', i) for i in range(10 * number, 10 * number + 10)]
$1"
}

@test "a sender may leave and come back under its old heading, and bad lines and strays do no harm" {
    listen socket-src wrist.sock --subject p1
    same "$(stat -c %a wrist.sock)" 600
    senders "
connect().sendall(b'time,z,y,x\n' + lines(0, 100))
connect().close()
connect().sendall(b'GET / HTTP/1.1\r\n\r\n')
connect().sendall(lines(100, 150) + b'3,oops,0,0\n' + lines(150, 200) + b'4,1,0')"
    eventually ticks_at_least 1
    stop
    grep "left out .*oops" err
    same "$(outline)" 'header segment rows segment rows end'
    same "$(csv-sink <frames | sed -n '$=;$p' | xargs)" '201 3.98,0.199,0.25,1,p1'
    [[ ! -e wrist.sock ]]
}

@test "two senders are never mixed, and a silent one gives way" {
    listen socket-src 0 --lateness 1min
    [[ $address == 127.0.0.1:* ]]
    senders "
first, second = connect(), connect()
for i in range(0, 100, 20):
    first.sendall(lines(i, i + 20))
    second.sendall(lines(i + 500, i + 520))
assert first.recv(1) == b''"
    eventually bash -c 'csv-sink <frames 2>/dev/null | grep -q ^11.98,'
    stop
    diff <(csv-sink --columns t <frames | sed 1d) <(seq 0 99 | cat - <(seq 500 599) | awk '{ print $1 / 50 }')
    same "$(outline)" 'header segment rows segment rows end'
}

@test "ticks follow the sender's clock, and data from before one is kept in a new segment" {
    listen socket-src ./s --lateness 0
    senders "
sender = connect()
sender.sendall(lines(0, 50))
while open('frames', 'rb').read().count(b'tick') < 2:
    time.sleep(0.05)
sender.sendall(lines(50, 100))"
    eventually bash -c 'csv-sink <frames 2>/dev/null | grep -q ^1.98,'
    stop
    same "$(outline)" 'header segment rows segment rows end'
    between "$(json-sink --frames <frames | jq -s 'map(select(.frame == "tick"))[0].t')" 1.4 20
}

@test "a source that never heard a sender ends in success, and a second cannot take its place" {
    listen socket-src ./s
    fails 1 'Address already in use' 'socket-src ./s'
    kill -9 "$rig"
    finish 137
    listen socket-src ./s
    stop
    same "$(csv-sink <frames)" t,x,y,z
    fails 2 'is not an address' 'socket-src tcp://localhost:1'
    fails 2 'needs --token-file' 'phone-src'
    fails 2 'one word of 12 to' 'echo 1234 >short; phone-src 0 --token-file short'
}

@test "a run that heard no sender does not spoil the recording of the others" {
    listen socket-src ./s
    stop
    rec-sink raw.rec <frames
    same "$(rec-src raw.rec | csv-sink)" t,x,y,z
    sim-src watch --duration 1s | rec-sink raw.rec
    rec-sink raw.rec <frames
    same "$(rec-src raw.rec | csv-sink | wc -l)" 51
}

@test "shuffled and repeated messages give each sample once, and a lost one gives a gap" {
    listen phone-src 0 --token-file token --lateness 1min
    senders "
numbers = [n for n in range(40) if n != 30] * 2
random.Random(1).shuffle(numbers)
assert {push(n, batch(n)) for n in numbers} == {200}"
    stop
    diff <(csv-sink --columns t <frames | sed 1d | awk '{ printf "%.0f\n", ($1 - 1767258000) * 50 }') \
        <(seq 0 299 && seq 310 399)
    same "$(outline)" 'header segment rows gap rows end'
}

@test "an iPhone's halves add up across messages, and its watch takes over in a new segment" {
    listen phone-src 0 --token-file token
    senders "
push(0, [xyz('accelerometer', 0, x=9.80665, z=0), xyz('gravity', 0), xyz('accelerometer', 1, z=0)])
push(1, [xyz('gravity', 1, y=9.80665, z=0), reading('battery', 1, batteryLevel=1)])
push(2, [xyz('accelerometer', 2), xyz('gravity', 2), wrist(2)])
push(3, [xyz('accelerometer', 3), xyz('gravity', 3)])
push(0, [wrist(4, g=9.80665)], session='next')
push(2, [wrist(2)])"
    stop
    same "$(csv-sink --columns x,y,z <frames | xargs)" 'x,y,z 1,0,1 0,1,0 0.5,0,-1 0.5,0,-1'
    same "$(outline)" 'header segment rows segment rows segment rows end'
}

@test "acceleration without gravity is marked, or refused where gravity is needed" {
    listen phone-src 0 --token-file token
    senders "assert push(0, [xyz('accelerometer', 0)]) == 200"
    stop
    json-sink --frames <frames | grep -q '"gravity": *"removed"'
    listen phone-src 0 --token-file token --gravity included
    senders "assert push(0, [xyz('accelerometer', 0)]) == 400"
    stop
    grep 'turn on the Gravity sensor' err
}

@test "bad requests are refused while the rig goes on, and the token shows nowhere" {
    listen phone-src 0 --token-file token
    same "$(stat -c %a token)" 600
    senders "
token = open('token').read().strip()
good = '/?token=' + token
assert push(0, [{'name': 'test'}], session='x', device='tester') == 200
assert push(0, batch(0)) == 200
assert request('{}') == request('{}', Authorization='Bearer ' + token[:-1]) == 401
assert request(None, 'GET', good) == 405
assert request(None, 'POST', good, **{'Content-Length': '999999999'}) == 413
assert {request(body, path=good) for body in ['', '{', '[]', '[' * 100000, b'\xff']} == {400}
assert push(1, [xyz('totalacceleration', 10, x='1')]) == push(-1, []) == push(1, 5) == 400
assert push(1, [{**xyz('totalacceleration', 10), 'time': 5}]) == 400
assert push(1, batch(7), device='other') == 409
assert push(1, batch(1)) == 200"
    eventually ticks_at_least 1
    run ! grep -aFf token "/proc/$rig/cmdline" "/proc/$rig/environ" err frames
    stop
    same "$(outline)" 'header segment rows end'
    same "$(csv-sink <frames | wc -l)" 21
}

@test "HTTPS" {
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert \
        -subj /CN=rig -addext subjectAltName=IP:127.0.0.1 2>/dev/null
    listen phone-src 0 --token-file token --tls-cert cert --tls-key key
    curl -sf --noproxy '*' --cacert cert "$address/?token=$(cat token)" -d '{"messageId": 0, "sessionId": "s",
        "deviceId": "d", "payload": [{"name": "totalacceleration", "time": 1.7e18, "x": 0, "y": 0, "z": null}]}'
    stop
    same "$(csv-sink <frames | tail -1)" 1700000000,0,0,
}

@test "watch-live records the raw stream and writes each day's report, and watch-replay repeats it" {
    use_release_build
    sim-src watch --duration 30min | window 2s | wvfeat | train-sink -o m
    sim-src watch --duration 20min --seed 3 | csv-sink --columns t,x,y,z -o wrist.csv
    start ethoduct run watch-live listen=./s model=m subject=p1 tz=-09:10
    address=./s
    eventually test -S s
    senders "
sender = connect()
sender.sendall(open('wrist.csv', 'rb').read())
sender.shutdown(socket.SHUT_WR)
sender.recv(1)"
    stop
    grep -q flap out
    same "$(cd reports && echo *)" '2025-12-31_p1.html 2026-01-01_p1.html'
    ethoduct run watch-replay raw.rec model=m | cmp - out
}

live_flags() {
    with_frames "print([f.get('live', False) for f in receive() if f['frame'] == 'segment'])"
}

@test "acc-src is live on a sensor's pipe, and ticks in silence" {
    sim-src watch --duration 1s | csv-sink --columns t,x,y,z -o second.csv
    mkfifo lines
    acc-src --lateness 0 <lines >frames &
    exec 5>lines
    cat second.csv >&5
    eventually grep -qa tick frames
    kill $!
    wait $!
    same "$(live_flags <frames)" '[True]'
    same "$(csv-sink <frames)" "$(<second.csv)"
}

@test "acc-src replays a program's pipe, though it starts late, stalls or is read slowly" {
    sim-src watch --duration 30min | csv-sink --columns t,x,y,z -o wrist.csv
    { sleep 0.3 && head -3000 wrist.csv && sleep 0.7 && tail -n +3001 wrist.csv; } |
        acc-src --lateness 0 >piped
    acc-src <wrist.csv | json-sink --frames | cmp - <(json-sink --frames <piped)
    same "$(live_flags <piped)" '[False]'
    fails 1 'stopped by SIGTERM' 'cat wrist.csv | timeout 1.5 acc-src | { sleep 2 && csv-sink; }'
}
