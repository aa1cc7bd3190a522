# Every example in man/, docs/ and the README runs. Within a fenced block, "$ " starts a command,
# "> " continues it, and other lines are its output, where a line "..." stands for any lines.
# A page's commands share one folder and run in order. Blocks without "$ " are not run.
load helpers

run_page() {
    local page=$1 folder
    folder=$(mktemp -d -p "$BATS_TEST_TMPDIR")
    (cd "$folder" && PATH=$BUILD/bin:/usr/bin:$PATH /usr/bin/python3 "$ROOT/tests/e2e/examples.py" "$page")
}

@test "the man pages' examples print what they show" {
    for page in "$ROOT"/man/*.scd; do run_page "$page"; done
}

@test "the guides' examples print what they show" {
    for page in "$ROOT"/README.md "$ROOT"/docs/*.md "$ROOT"/models/*.md; do
        [[ ! -e $page ]] || run_page "$page"
    done
}

@test "every program has a man page with an example, and completion" {
    for program in "$BUILD"/bin/*; do
        name=${program##*/}
        grep -q '^\$ ' "$ROOT/man/$name.1.scd"
        grep -q '^\.SH OPTIONS' "$BUILD/share/man/man1/$name.1"
        bash -c "source '$BUILD/share/bash-completion/completions/$name' && complete -p $name"
    done
}
