# Loaded by every Bats file. Each test runs in its own empty folder, with the sanitized programs
# on PATH and with pipefail.
# shellcheck disable=SC2034,SC2154
bats_require_minimum_version 1.5.0

ROOT=$(realpath "$BATS_TEST_DIRNAME/../..")
BUILD=${ETHODUCT_BUILD:-$ROOT/build}
DATA=${ETHODUCT_DATA:-$ROOT/../shared/data}
FIXTURES=$ROOT/tests/fixtures

setup() {
    set -o pipefail
    PATH=$BUILD/sanitize/bin:$PATH
    cd "$BATS_TEST_TMPDIR" || return
}

# For tests too heavy for the sanitizers, and for measuring memory.
use_release_build() {
    PATH=$BUILD/bin:$PATH
}

need_data() {
    [[ -d $DATA/$1 ]] || skip "no real data folder $1"
}

# fails STATUS MESSAGE 'PIPELINE': its last stage exits so, and standard error holds the message.
fails() {
    local status=0
    bash -c "$3" >/dev/null 2>"$BATS_TEST_TMPDIR/.stderr" || status=$?
    cat "$BATS_TEST_TMPDIR/.stderr"
    same "$status" "$1"
    grep -qF -- "$2" "$BATS_TEST_TMPDIR/.stderr"
    ! grep -q 'Sanitizer\|runtime error' "$BATS_TEST_TMPDIR/.stderr"
}

same() {
    [[ $1 == "$2" ]] || {
        printf 'got:    %s\nwanted: %s\n' "$1" "$2"
        return 1
    }
}

# between VALUE LOW HIGH
between() {
    awk -v x="$1" -v low="$2" -v high="$3" 'BEGIN { exit !(x ~ /[0-9]/ && x >= low && x <= high) }' || {
        echo "$1 is not between $2 and $3"
        return 1
    }
}

# Waits up to 20 s for a command to succeed.
eventually() {
    for _ in $(seq 400); do
        "$@" && return
        sleep 0.05
    done
    "$@"
}

# What a command shows on a terminal.
on_terminal() {
    script -qec "$1" /dev/null </dev/null | tr -d '\r' | sed 's/\x1b\[K//g'
}

# Runs Python with tests/e2e/frames.py at hand, which reads and writes frames without our code.
with_frames() {
    PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$BATS_TEST_DIRNAME /usr/bin/python3 -c "from frames import *
$1"
}
