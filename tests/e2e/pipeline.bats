# Pipeline files: what they mean, and what check refuses.
# shellcheck disable=SC2016
load helpers
load rig

# refuses MESSAGE LINE...: both check and run, with status 2.
refuses() {
    printf '%s\n' "${@:2}" >p.yaml
    fails 2 "$1" 'ethoduct check p.yaml'
    fails 2 "$1" 'ethoduct run p.yaml'
}

@test "watch gives what the shell pipeline gives, with a model from watch-train" {
    use_release_build
    sim-src watch --duration 30min | csv-sink -o coded.csv
    sim-src watch --duration 20min --seed 3 | csv-sink --columns t,x,y,z -o 'a $(b) *.csv'
    ethoduct run watch-train coded.csv model=m
    ethoduct run watch 'input=a $(b) *.csv' model=m report=day.html subject=p1 read.unit=g >got
    acc-src a*.csv --subject p1 --unit g | window 2s | wvfeat | bagtree m | hmm | bouts | csv-sink | cmp - got
    grep -q flap got
    grep -q 'p1' day.html
    same "$(ethoduct run watch coded.csv input=coded.csv model=m | wc -l)" \
        $((2 * $(ethoduct run watch coded.csv model=m | wc -l) - 1))
}

@test "watch-train takes a coder's labels" {
    use_release_build
    sim-src watch --duration 2min | csv-sink --columns t,x,y,z -o wrist.csv
    printf 'start,end,label\n1767258010,1767258050,painting\n' >labels.csv
    ethoduct run watch-train wrist.csv labels=labels.csv 2>&1 | grep 'painting 20'
    [[ -s watch.model ]]
}

@test "every shipped pipeline passes check and is listed" {
    for file in "$ROOT"/pipelines/*.yaml; do
        name=$(basename "$file" .yaml)
        ethoduct check "$name"
        ethoduct list | grep "^  $name  *[a-z]"
    done
    ethoduct list | grep '^  csv-sink '
    ethoduct run watch --help | grep '^  report .*default report.html'
    same "$(ls)" ''
}

@test "a value is one argument, and a word without a value is left out" {
    cat >p.yaml <<'EOF'
parameters:
  files: { many: true }
  text: two words
  none: ~
  on: { flag: true }
  off: { flag: true, default: true }
stages:
  show: printf '[%s]' $files -f=${files}x $text --none=$none --on=$on --off=$off $$text $here/a
EOF
    same "$(ethoduct run p.yaml a 'files=b; c' on=yes off=false show.more=1 show.flag=true)" \
        '[a][b; c][-f=ax][-f=b; cx][two words][--on][$text][./a][--more=1][--flag]'
    same "$(ethoduct run p.yaml text= off=no)" '[$text][./a]'
    fails 2 "no parameter 'txet'; it has files, text" 'ethoduct run p.yaml txet=1'
    fails 2 "no stage 'shwo'" 'ethoduct run p.yaml shwo.a=1'
    fails 2 'text takes one value' 'ethoduct run p.yaml text=a text=b'
    fails 2 'true or false' 'ethoduct run p.yaml on=maybe'
    fails 2 'taken for an option' 'ethoduct run p.yaml files=--out=x'
    fails 2 'watch needs input=VALUE: an accelerometer' 'ethoduct run watch'
}

@test "a default may name a file beside the pipeline" {
    mkdir lab
    printf '%s\n' 'parameters: { file: $here/a }' 'stages: { show: echo $file }' >lab/p.yaml
    same "$(ethoduct run lab/p.yaml)" lab/a
    same "$(ethoduct run lab/p.yaml 'file=$here/a')" '$here/a'
}

@test "a variant changes, adds, moves and removes stages" {
    mkdir lab
    cat >lab/base.yaml <<'EOF'
parameters: { length: 2s, name: a.csv, extra: ~ }
stages:
  src: sim-src watch
  skipped: { run: relay, when: $extra }
  cut: { run: window $length, from: skipped, tap: "ipc://tap" }
  out: csv-sink -o $name
EOF
    printf '%s\n' 'extends: base.yaml' 'parameters: { length: 4s }' 'stages:' '  out: ~' \
        '  cut: window $length --hop 1s' '  raw: { run: json-sink, after: src }' '  last: wvfeat' >lab/v.yaml
    diff <(ethoduct graph lab/v.yaml) - <<'EOF'
src: sim-src watch
├─ raw: json-sink
└─ cut: window 4s --hop 1s
   ├─ tap ipc://tap
   └─ last: wvfeat
EOF
    ethoduct graph lab/v.yaml extra=1 --dot | grep -F '"skipped" -> "cut"'
    fails 2 "no parameter 'name'" 'ethoduct run lab/v.yaml name=b.csv'
}

@test "check gives every stage's fault with its line, and nothing runs" {
    refuses 'p.yaml:3: stage cut: unknown option --hpo' 'stages:' '  src: sim-src watch --rate fast' \
        '  cut: window 2s --hpo 1s' '  model: bagtree' '  mark: touch ran' '  gone: no-such-program' \
        '  out: csv-sink -o ran.csv'
    grep "p.yaml:2: stage src: --rate must be a number" .stderr
    grep "p.yaml:4: stage model: got windows, needs features; put wvfeat before it" .stderr
    grep "p.yaml:6: stage gone: there is no program" .stderr
    same "$(ls)" p.yaml
    fails 2 'stage read: ' 'ethoduct check watch input=p.yaml tz=Mars/Olympus'
    fails 0 'warning: stage read: cannot open none.csv' 'ethoduct check watch input=none.csv'
}

@test "links that cannot work are refused" {
    refuses 'p.yaml:3: the stages form a cycle' 'stages:' '  s: sim-src watch' \
        '  a: { run: cat, from: b }' '  b: cat'
    grep "give stage a 'feedback: b'" .stderr
    refuses "p.yaml:1: stage a reads 'b', but no stage" 'stages: { a: { run: relay, from: b } }'
    refuses 'put merge before it' 'stages: { a: sim-src watch, b: sim-src watch, c: { run: cat, from: [a, b] } }'
    refuses 'a sink writes no stream' 'stages: { a: csv-sink, b: { run: cat, from: a } }'
    refuses 'a source reads no stream' 'stages: { a: cat, b: { run: sim-src watch, from: a } }'
    refuses 'nothing reads its stream' 'stages: { a: sim-src watch, b: sim-src watch, c: csv-sink }'
    refuses 'relay takes no feedback' 'stages: { a: { run: relay, feedback: b }, b: cat }'
    refuses 'got windows, needs samples' 'stages: { a: { run: cat, produces: windows }, b: relay, c: window 2s }'
    refuses 'write from: and to:' 'stages: { a: sim-src watch --out x }'
    refuses 'needs --link-key' 'stages: { a: { run: sim-src watch, to: "tcp://*:5601" } }'
}

@test "a faulty file is refused with its line and the mend" {
    refuses 'p.yaml:2: this is not valid YAML' 'stages:' $'\ta: cat'
    refuses "p.yaml:1: unknown key 'stage'" 'stage: {}'
    refuses "p.yaml:3: 'a' is already on line 2" 'stages:' '  a: cat' '  a: cat'
    refuses 'p.yaml:1: unknown parameter $HOME' 'stages: { a: cat $HOME }'
    refuses 'no stage uses the parameter $b' 'parameters: { b: 1 }' 'stages: { a: cat }'
    refuses 'write --OPTION=$b' 'parameters: { b: ~ }' 'stages: { a: window 2s --hop $b }'
    refuses "'|' needs a shell" 'stages: { a: sim-src watch | csv-sink }'
    refuses 'a quote is not closed' 'stages:' "  a: cat 'x"
    refuses 'in a circle' 'extends: p.yaml'
    refuses 'version 1' 'version: 2'
    refuses 'the file is empty' '# nothing'
    fails 2 'no file or shipped pipeline' 'ethoduct run wacth'
}

@test "size, nesting and aliases have limits" {
    refuses 'limit of 8 levels' "stages: $(printf '[%.0s' {1..100000})"
    refuses 'limit of 256 KiB' "summary: $(printf '%0300000d' 0)"
    refuses 'limit of 1024 anchors' "x: [&a 1$(printf ', *a%.0s' {1..2000})]"
    refuses 'limit of 1 MiB' "summary: &a $(printf '%0100000d' 0)" "stages: { a: [$(printf '*a, %.0s' {1..20})] }"
    refuses 'limit of 1024 stages' 'stages:' "$(printf '  s%d: cat\n' {1..1025})"
}

@test "habits from the shell get their mend" {
    # shellcheck disable=SC1003
    refuses 'p.yaml:2: remove the backslash' 'stages:' '  a: sim-src watch \' '    --seed 2'
    refuses 'wholly in quotes' 'stages:' '  a: "sim-src" watch'
    refuses 'quote a value with a comma' 'stages:' '  a: { run: csv-sink --columns t,x }'
}

@test "a second writer of a file fails, and leaves the first alone" {
    sim-src watch --realtime --out >(csv-sink -o live.csv) &
    eventually test -s live.csv.partial
    fails 1 'another stage is writing it' 'sim-src watch | json-sink -o live.csv'
    kill $!
    eventually test -s live.csv
    same "$(head -c 7 live.csv)" t,x,y,z
}
