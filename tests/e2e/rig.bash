# For tests that leave a rig or a live source running while they look at it.

# start COMMAND...: in the background, hearing SIGINT as at a terminal. Sets $rig.
start() {
    env --default-signal=INT "$@" </dev/null >out 2>err 3>&- &
    rig=$!
}

# finish STATUS: waits for it to end so.
finish() {
    local status=0
    wait "$rig" || status=$?
    rig=
    cat err
    same "$status" "$1"
}

stop() {
    kill "$rig"
    finish "${1:-0}"
}

teardown() {
    [[ -z ${rig:-} ]] || kill -9 "$rig" 2>/dev/null || true
}

has_lines() {
    [[ -e $2 ]] && (($(wc -l <"$2") >= $1))
}

# stage_pid PROGRAM: its process in the running rig.
stage_pid() {
    pgrep -x -P "$(pgrep -P "$rig")" "$1"
}

# Every process of a rig works in the test's folder.
no_process_is_left() {
    local process
    for process in /proc/[0-9]*; do
        [[ $process/cwd -ef $BATS_TEST_TMPDIR/rig ]] || continue
        echo "left: $(tr '\0' ' ' <"$process/cmdline")"
        return 1
    done
}

# shell_stage NAME, with its text on standard input
shell_stage() {
    {
        echo '#!/bin/bash'
        cat
    } >"$1"
    chmod +x "$1"
}

# python_stage NAME, likewise, with tests/e2e/frames.py at hand
python_stage() {
    {
        printf '#!/usr/bin/python3 -B\nimport os, sys\nsys.path.append("%s")\n' "$BATS_TEST_DIRNAME"
        echo 'from frames import *'
        cat
    } >"$1"
    chmod +x "$1"
}
