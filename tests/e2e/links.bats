load helpers

rows() {
    sim-src watch "$@" | json-sink --frames
}

port() {
    with_frames "import peers; print(peers.free_port())"
}

teardown() {
    jobs -p | xargs -r kill -9 2>/dev/null || true
}

@test "every kind of endpoint carries the same stream as a pipe" {
    tcp=tcp://localhost:$(port)
    sim-src watch | relay | json-sink --frames >piped
    json-sink --frames --in "bind:$tcp" >linked &
    relay --in ipc://a --out "connect:$tcp" &
    sim-src watch --out ipc://a --out copy --out fd:3 --out - 3>third >fourth
    wait %1 %2
    cmp piped linked
    cmp copy third
    cmp copy fourth
    json-sink --frames --in copy | cmp - <(rows)
    same "$(stat -c %a copy)" 600
    [[ ! -e a ]]
}

@test "one closed output leaves the others whole, and a failed one fails them" {
    sim-src watch --duration 2h --out >(head -c 10 >/dev/null) --out - | csv-sink | wc -l >count
    same "$(<count)" 360001
    fails 1 'sim-src failed: cannot write' 'sim-src watch --out /dev/full --out - | csv-sink'
}

@test "a writer waits for a slow reader in bounded memory, and a signal stops it" {
    use_release_build
    mkfifo unread
    sim-src watch --duration 100d --out ipc://a 2>told &
    relay --in ipc://a 3<>unread >&3 &
    sleep 1
    between "$(ps -o rss= -p "$(jobs -p %1)")" 1 25000
    between "$(ps -o rss= -p "$(jobs -p %2)")" 1 25000
    same "$(stat -c %a a)" 600
    kill %1
    wait %1 || status=$?
    same "$status" 1
    grep 'stopped' told
}

@test "a failure crosses a link either way, and a peer that never comes is named" {
    acc-src missing.csv --out ipc://a &
    fails 1 'acc-src failed' 'csv-sink --in ipc://a'
    wvfeat --in ipc://b >/dev/null &
    fails 1 'left before the end' 'sim-src watch --duration 10h --out ipc://b'
    fails 1 'the writer at ipc://c did not come' 'csv-sink --in ipc://c --link-wait 200ms'
}

@test "unsafe or mistaken endpoints are refused" {
    echo notes >file
    fails 1 'a file or a running stage has that path' 'sim-src watch --out ipc://file'
    same "$(<file)" notes
    for endpoint in 'tcp://*:5601' ipc://@open tcp://localhost udp://localhost:1 localhost:5601; do
        fails 2 "$endpoint" "sim-src watch --out '$endpoint'"
    done
    fails 1 'cannot open fd:77' 'csv-sink --in fd:77'
    fails 2 'given twice' 'sim-src watch --out - --out -'
}

@test "strays, garbage and oversized messages leave a running link whole" {
    port=$(port)
    sim-src watch --realtime --out "tcp://127.0.0.1:$port" &
    csv-sink --in "tcp://127.0.0.1:$port" >got &
    eventually test -s got
    fails 1 'the link is taken' "csv-sink --in tcp://127.0.0.1:$port"
    with_frames "
import socket, zmq
socket.create_connection(('127.0.0.1', $port)).sendall(b'GET / HTTP/1.1\r\n\r\n' * 50)
for parts in [b''], [b'ED1R'], [b'ED1F' + bytes(99)], [b'a', b'b'], [bytes(80 << 20)]:
    stray = zmq.Context.instance().socket(zmq.DEALER)
    stray.connect('tcp://127.0.0.1:$port')
    stray.send_multipart(parts)
    stray.close(linger=300)
zmq.Context.instance().term()"
    kill %1
    wait %1
    wait %2
    sim-src watch | csv-sink >all
    head -n "$(wc -l <got)" all | cmp - got
}

@test "a corrupt frame from the writer fails the reader" {
    with_frames "import peers; peers.write_link('ipc://a', [b'\xdf\xff\xff\xff\xff'])" &
    fails 1 'frame 1 of the input is corrupt' 'csv-sink --in ipc://a'
}

@test "keys admit the allowed client, and tell the others why not" {
    ethoduct keys rig desk other
    same "$(stat -c %a rig.key)" 600
    fails 1 'exists already' 'ethoduct keys rig'
    tcp=tcp://127.0.0.1:$(port)
    sim-src watch --out "$tcp" --link-key rig.key --link-allow desk.pub 2>told &
    fails 1 'refuses our key' "csv-sink --in $tcp --link-key other.key --link-server rig.pub"
    fails 1 'wrong key' "csv-sink --in $tcp --link-key desk.key --link-server other.pub"
    fails 1 'wants keys' "csv-sink --in $tcp"
    fails 1 'not a public key' "csv-sink --in $tcp --link-key desk.key --link-server rig.key"
    json-sink --frames --in "$tcp" --link-key desk.key --link-server rig.pub | cmp - <(rows)
    wait %1
    grep 'refused a client' told
}

@test "a tap gives a late, slow monitor the header, and counts what it drops" {
    mkfifo gate slow
    { sim-src watch && cat gate && sim-src watch --duration 3h; } |
        relay --tap ipc://tap --out all &
    eventually test -s all
    { relay --in ipc://tap >slow; } &
    exec 4<slow
    head -c 100 <&4 >seen
    : >gate
    wait %1
    cat <&4 >>seen
    json-sink --frames <seen >frames
    same "$(jq -r '.frame // empty' frames | head -3 | xargs)" 'header segment gap'
    same "$(jq -n '[inputs | .lost_rows // if .frame then 0 else 1 end] | add' frames)" 570000
    between "$(grep -c 'dropped in transit' frames)" 2 99
}

@test "another machine's clock offset is recorded, and merge applies it to a replay" {
    sim-src watch --duration 2s >stream
    with_frames "
import peers
frames = [{k: v for k, v in f.items() if k != 'crc'} for f in receive()]
frames[1]['live'] = True
peers.write_link('ipc://far', [msgpack.packb(f) for f in frames], clock_error=-3 * SECOND)" <stream &
    rec-sink --in ipc://far far.rec
    offset=$(rec-src far.rec | json-sink --frames | jq -r '.attributes.clock_offset // empty')
    between "$offset" 2.95 3.05
    merge far=<(rec-src far.rec) | csv-sink --columns t >merged
    between "$(sed -n 2p merged)" 1767258002.95 1767258003.05

    sim-src watch --duration 100ms --realtime --out ipc://near &
    json-sink --frames --in ipc://near | cmp - <(rows --duration 100ms)
}
