# ethoduct run: links, failures, stopping, status and the service manager.
# shellcheck disable=SC2016,SC2154
load helpers
load rig

LIVE='src: sim-src watch --realtime --rate 200 --duration 10min'

stages() {
    printf '%s\n' 'stages:' "${@/#/  }" >p.yaml
}

# blames MESSAGE: the run fails with that, and blames nothing else.
blames() {
    fails 1 "$1" 'ethoduct run --grace 1s p.yaml'
    same "$(grep -c '^ethoduct: \|failed' .stderr)" 1
}

@test "fan-out and ZeroMQ give the same rows, through our stages and other programs" {
    stages 'src: sim-src watch --duration 5min' 'a: csv-sink -o a.csv' \
        'other: { run: cat, from: src via ipc://one, to: ./copy.frames, tap: "ipc://tap" }' \
        'b: csv-sink -o b.csv' 'c: { run: csv-sink -o c.csv, from: other via ipc://two }'
    ethoduct run p.yaml
    sim-src watch --duration 5min | csv-sink >wanted
    csv-sink <copy.frames >d.csv
    for file in [abcd].csv; do cmp wanted "$file"; done
}

@test "a pipeline can be a filter, and its reader can leave" {
    stages 'cut: window 2s' 'other: cat'
    same "$(sim-src watch --duration 10s | ethoduct run p.yaml | csv-sink | wc -l)" 6
    stages 'src: sim-src watch --duration 10d' 'other: cat' 'out: csv-sink'
    same "$(ethoduct run p.yaml 2>&1 | head -1)" t,x,y,z,label,subject,synthetic
    ethoduct run p.yaml | head -1
    stages 'src: sim-src watch --duration 1h' 'out: csv-sink' 'all: csv-sink -o all.csv'
    ethoduct run p.yaml | head -1
    same "$(wc -l <all.csv)" 180001
}

@test "fan-in names each input after its stage" {
    stages 'left: sim-src watch --duration 2s' 'b: sim-src watch --duration 2s --seed 2' \
        'both: { run: merge, from: [left, b via ipc://b as right] }' 'out: csv-sink'
    ethoduct run p.yaml >got
    head -1 got | grep 'left_x.*right_x'
    same "$(wc -l <got)" 101
}

@test "feedback locks neither at the header, nor on a full pipe, nor at the end" {
    python_stage protocol <<'EOF'
frames = receive()
next(frames)
commands = Stream("table", [column("n", "i64")])
for number in range(50):
    commands.block(*[(number,)] * 10000)
replies = msgpack.Unpacker(open(os.environ["ETHODUCT_FEEDBACK"], "rb", buffering=0))
heard = 0
while heard < 500000:
    heard += next(replies).get("rows", 0)
commands.block((heard,))
list(frames)
commands.end()
EOF
    stages 'gaze: sim-src watch --duration 1s' 'protocol: { run: ./protocol, feedback: robot }' \
        'robot: relay' 'log: csv-sink -o replies.csv'
    timeout 60 ethoduct run p.yaml
    same "$(tail -1 replies.csv)" 500000
    sed -i 's|feedback: robot|& via ipc://back|' p.yaml
    timeout 60 ethoduct run p.yaml
    ethoduct graph p.yaml | grep 'back to protocol'
}

@test "a failure is told once, for the stage where it began" {
    sim-src watch --duration 2min | csv-sink | sed '5000s/,/,oops/' >bad.csv
    stages 'read: acc-src bad.csv' 'other: cat' 'cut: window 2s' 'out: csv-sink -o out.csv'
    blames 'p.yaml:2: stage read (acc-src) failed: bad.csv:5000:'
    [[ -e out.csv.partial && ! -e out.csv ]]
    stages "$LIVE" 'other: cat' 'out: csv-sink -o /dev/full' 'more: json-sink'
    blames 'stage out (csv-sink) failed: cannot write /dev/full'
}

@test "another program's failure is laid at its door" {
    local source='src: sim-src watch --duration 1h'
    stages "$source" "mid: sh -c 'head -c 300000; exit 3'" 'more: cat' 'out: csv-sink'
    blames 'stage mid (sh) failed with exit status 3'
    stages "$source" 'mid: sh -c '\''kill -9 $$$$'\' 'out: csv-sink'
    blames 'stage mid (sh) was killed by SIGKILL'
    stages 'mid: yes nonsense' 'cut: window 2s' 'out: csv-sink'
    blames 'stage mid (yes) wrote a broken stream; its reader says: '
    for duration in 1s 1h; do
        stages "src: sim-src watch --duration $duration" 'mid: head -c 10'
        blames 'stage mid (head) exited before the end of its input'
    done
    stages "$source" 'mid: head -c 1000' 'out: csv-sink'
    blames 'stage mid (head) '
}

@test "a killed stage is named, on a pipe or on ZeroMQ" {
    for via in '' 'via ipc://link'; do
        stages "$LIVE" "mid: { run: relay, from: src $via }" 'out: csv-sink'
        start ethoduct run p.yaml
        eventually has_lines 10 out
        kill -9 "$(stage_pid relay)"
        finish 1
        same "$(cat err)" 'ethoduct: p.yaml:3: stage mid (relay) was killed by SIGKILL'
    done
}

@test "SIGTERM and Ctrl-C drain a live rig and close its files" {
    stages "$LIVE" 'raw: csv-sink -o raw.csv' 'other: cat' 'out: csv-sink'
    for signal in TERM INT; do
        start setsid ethoduct run p.yaml
        eventually has_lines 10 out
        kill -s "$signal" -- "-$rig"
        finish 0
        cmp raw.csv out
        rm raw.csv out
    done
}

@test "a stop before the end of a file fails, and keeps the results as partial" {
    stages 'src: sim-src watch --duration 900d' 'cut: window 60s' 'out: csv-sink --columns t -o t.csv'
    start ethoduct run p.yaml
    eventually has_lines 2 t.csv.partial
    stop 1
    grep 'stage src (sim-src) failed: stopped by SIGTERM' err
    [[ ! -e t.csv ]]
}

@test "a source that dies of the stop is told what it should do" {
    stages "src: sh -c 'echo started >&2; exec sleep 600'" 'out: csv-sink'
    start ethoduct run p.yaml
    eventually grep started err
    stop 1
    grep 'stage src (sh) was stopped by SIGTERM before it had ended its stream' err
}

@test "no process outlives the run, even one that forks and ignores signals" {
    mkdir rig
    shell_stage rig/stubborn <<'EOF'
trap '' TERM INT HUP PIPE
(setsid sleep 600 </dev/null >/dev/null &)
cat
[[ -z $1 ]] || sleep 600
EOF
    stages 'src: sim-src watch --duration 1s' 'mid: ./stubborn' 'out: csv-sink'
    env -C rig ethoduct run ../p.yaml >/dev/null
    no_process_is_left
    stages "$LIVE" 'mid: ./stubborn hang' 'out: csv-sink'
    for victim in stop runner keeper; do
        start env -C rig ethoduct run --grace 500ms ../p.yaml
        eventually has_lines 10 out
        case $victim in
        stop) stop 1 && grep 'stage mid (./stubborn) did not stop within 500 ms' err ;;
        runner) kill -9 "$rig" && finish 137 ;;
        keeper) kill -9 "$(pgrep -P "$rig")" && finish 1 ;;
        esac
        eventually no_process_is_left
        rm out
    done
}

@test "status shows each link's rate, and the lag behind a stuck stage" {
    stages "$LIVE" 'mid: relay' 'out: csv-sink'
    start ethoduct run p.yaml
    eventually has_lines 10 out
    ethoduct status "$rig" --json >links
    between "$(jq 'select(.to == "out" and .state == "running").rate' links)" 100 400
    same "$(jq -r .to links | xargs)" 'mid out'
    kill -STOP "$(stage_pid relay)"
    ethoduct status "$rig" --json >links
    between "$(jq 'select(.to == "mid" and .state == "stuck").lag' links)" 0.5 20
    between "$(jq 'select(.to == "mid").waiting_rows' links)" 100 4000
    ethoduct status "$rig" --period 10ms | grep '^src -> mid '
    local pid=$rig
    stop
    fails 1 'no pipeline' "ethoduct status $pid"
}

@test "a service is ready once it listens, and feeds the watchdog only while no stage is stuck" {
    use_release_build
    stages "$LIVE" 'mid: relay' 'other: cat' 'out: csv-sink'
    /usr/bin/python3 - <<'EOF'
import os, signal, socket, subprocess

manager = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
manager.bind("notify")
manager.settimeout(20)
environment = {**os.environ, "NOTIFY_SOCKET": os.path.abspath("notify"), "WATCHDOG_USEC": "1500000"}
rig = subprocess.Popen(["ethoduct", "run", "p.yaml"], env=environment, stdout=subprocess.DEVNULL)

def hear(wanted):
    while wanted not in manager.recv(200).decode():
        pass

def child(parent, *name):
    return int(subprocess.check_output(["pgrep", "-P", str(parent), *name]))

try:
    assert manager.recv(200).startswith(b"READY=1")
    hear("WATCHDOG=1")
    for program, stage in ("relay", "mid"), ("cat", "other"):
        pid = child(child(rig.pid), program)
        os.kill(pid, signal.SIGSTOP)
        hear(f"stage {stage} is stuck")
        manager.settimeout(0.5)
        try:
            raise AssertionError(manager.recv(200))
        except TimeoutError:
            manager.settimeout(20)
        os.kill(pid, signal.SIGCONT)
        hear("WATCHDOG=1")
finally:
    rig.terminate()
hear("STOPPING=1")
assert rig.wait() == 0
EOF
}

@test "the installed unit is valid and hardened, and the installed runner finds its files" {
    make -s -C "$ROOT" -o all install BUILD="$BUILD" PREFIX="$PWD/usr" >/dev/null
    local unit=$PWD/usr/lib/systemd/system/ethoduct@.service
    grep -x "ExecStart=$PWD/usr/bin/ethoduct run /etc/ethoduct/%i.yaml" "$unit"
    PATH=/nowhere usr/bin/ethoduct check watch-train
    same "$(MANPATH=$PWD/usr/share/man systemd-analyze verify --man=no "${unit/@/@lab}" 2>&1)" ''
    systemd-analyze security --offline=true --threshold=15 "$unit" | tail -1
}

@test "the demo prints episodes and writes a report" {
    mkdir build
    ln -s "$BUILD/bin" build/bin
    "$ROOT/mk/demo" build >shown
    grep ' flap' shown
    grep ' rock ' shown
    grep -qi synthetic "$(sed -n 's/^The report is //p' shown)"
}
