# A few runs of each fault. bench/jobs/faults.py makes over 200.
load helpers

faults() {
    /usr/bin/python3 -B "$BATS_TEST_DIRNAME/faults.py" "$@"
}

@test "killed, restarted and suspended stages and broken connections lose nothing in silence" {
    faults 2 kill restart stall reset
}

@test "nor do a full disk and an unplugged cable" {
    unshare --net --mount true 2>/dev/null || skip "no privilege to make namespaces"
    faults 1 fill cut
}
