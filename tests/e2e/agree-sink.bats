load helpers
load episodes

# Scores the stream's own labels as if a model had predicted them.
as_predictions() {
    with_frames '
for frame in receive():
    frame.pop("crc", None)
    if frame["frame"] == "header":
        label = [c["name"] for c in frame["columns"]].index("label")
        frame.update(schema="predictions", columns=frame["columns"] + [column("predicted", "text")])
    if frame["frame"] == "block":
        frame["columns"].append(frame["columns"][label])
    send(**frame)'
}

@test "the figures are those worked out on paper" {
    # A late match, a split, two joined, a miss, a false alarm, and time that was not coded.
    predictions 'send("segment", subject="a")
windows(0, "nnffnnfnnfnnrrrrnnnnnnffnnnnnnffff",
           "nfffnnffffnnfnffnnrrnnnnnnnnnn????")
send("segment", subject="b"); windows(0, "n" * 30, "ff" + "n" * 28)' >stream
    agree-sink --merge-gap 0 --min-length 0 --json <stream >out.json
    same "$(jq -c '.episodes.per_participant.a | [.coded, .detected, .matched, .missed, .false_alarms,
        .false_alarms_per_hour, .onset_error, .coded_minutes * 60, .detected_minutes * 60, .same_class * 3]
        | map(round)' out.json)" '[5,5,3,1,1,60,0,24,20,2]'
    same "$(jq -c '.episodes | [.precision, .recall, .f1 * 11, .count_error * 6, .mean_count_error, .hours * 30]
        | map(. * 100 | round)' out.json)" '[60,50,600,-100,50,100]'
    same "$(jq -c '[.episodes.per_participant.b.precision, .windows.rows, (.windows.accuracy * 60 | round)]' out.json)" \
        '[null,60,47]'
    with_frames 'reblock(1)' <stream | agree-sink --merge-gap 0 --min-length 0 --json | cmp - out.json
    agree-sink --merge-gap 0 --min-length 0 <stream | tr -s ' ' | grep -x 'all 0.03 6 5 -17% 0.5 0.3 -29%'
}

@test "episodes that windows join or lose still count as the coder's" {
    printf '%s\n' start,end,label 4.2,9.8,flap 10.3,15.8,flap 30.2,30.7,rock 40,46,flap 46.1,52,rock >coding.csv
    for hop in 2s 500ms; do
        sim-src watch --duration 1min | label coding.csv --origin first | window 2s --hop $hop | as_predictions |
            agree-sink --merge-gap 0 --min-length 0 --min-change 0 --json >out.json
        same "$(jq -c '.episodes | [.coded, .detected, .matched, .missed, .from_intervals]' out.json)" '[5,3,3,1,true]'
    done
}

@test "the coder's 832 episodes in the Goodwin recordings are counted, on samples and on windows" {
    need_data smm-goodwin-study1
    use_release_build
    acc-src "$DATA"/smm-goodwin-study1/*/*Right-wrist* --zero 236,273,245 --counts-per-g 58 --names 'URI-(\d+)' |
        label --beside Annotator1Stereotypy.annotation.xml >samples
    same "$(bouts --column label <samples | json-sink | wc -l)" 832
    for hop in 2s 500ms; do
        between "$(window 2s --hop $hop <samples | as_predictions | agree-sink --json | jq .episodes.coded)" 824 840
    done
}

@test "a stream without labels is explained, and a failed one is marked" {
    predictions 'windows(0, "ffnn", "????")' >uncoded
    fails 1 'no row has both a label and a prediction' 'agree-sink <uncoded'
    with_frames 'Stream("predictions", [column("t", "time"), column("predicted", "text")]).end()' >bare
    fails 1 'put label FILE before it' 'agree-sink <bare'
    predictions 'windows(0, "ffnn"); sys.exit()' >unended
    fails 1 out.json.partial 'agree-sink --json -o out.json <unended'
    same "$(jq -c '[has("partial"), .episodes.matched]' out.json.partial)" '[true,1]'
}
