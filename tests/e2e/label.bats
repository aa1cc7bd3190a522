load helpers

# The label of each second of 2026-01-01 09:00:00 to 09:00:07 UTC.
labels() {
    sim-src watch --rate 1 --duration 8s | label "$@" | json-sink | jq -sr 'map(.label // "-") | join(" ")'
}

# Each run of a label as "start end label", sampling ten minutes from 0 at 200 Hz.
runs() {
    use_release_build
    awk 'BEGIN { for (i = 0; i < 120000; i++) printf "%.3f,0,0,1\n", i / 200 }' | acc-src | label "$@" | csv-sink --columns t,label |
        awk -F, 'NR > 1 && $2 != last { if (last != "" && last != "none") print start, $1, last; start = $1; last = $2 }'
}

@test "times are understood in the forms that coders write" {
    wanted='none flap flap none none rock none none'
    while IFS='|' read -r options text; do
        echo "$text"
        printf '%b' "$text" >coding.csv
        read -ra options <<<"$options"
        same "$(labels coding.csv "${options[@]}")" "$wanted"
    done <<'FILES'
|start,end,label\n1767258001,1767258003,flap\n1767258005,1767258006,rock\n
|Coding\n\nOnset;Offset;Behaviour\r\n01.01.2026 09:00:01;01.01.2026 09:00:02,5;FLAP\r\n01.01.2026 09:00:05;01.01.2026 09:00:06;Rock
|label,start,duration\nrock,9:00:05 AM,1\nflap,09:00:01,2\n
|date,start,end,label\n1 Jan 2026,9:00:01,9:00:03,flap\n1 Jan 2026,9:00:05,9:00:06,rock\n
|start,end,label\n2026-01-01T10:00:01+01:00,2026-01-01T10:00:03+01:00,flap\n2026-01-01T09:00:05Z,2026-01-01T09:00:06Z,rock\n
--tz Asia/Tokyo|start,end,label\n2026-01-01 18:00:01,2026-01-01 18:00:03,flap\n2026-01-01 18:00:05,2026-01-01 18:00:06,rock\n
--origin first|1\t3\tflap\n5\t6\trock\n
--origin first --offset -1min|start,end,label\n1:01,1:03,flap\n1:05,1:06,rock\n
--origin 2026-01-01T08:59:59|start (ms),end (ms),label\n2000,4000,flap\n6000,7000,rock\n
--origin first|subject,start,end,label\nsim02,0,8,rock\nsim01,1,3,flap\nsim01,5,6,rock\n
FILES
}

@test "overlaps are joined, and time outside Good Data is missing" {
    printf '%s\n' '1,7,Good Data' 2,5,rock 3,6,flap 4,5,Flap-Rock >coding.csv
    same "$(labels coding.csv --origin first)" '- none rock flap-rock flap-rock flap none -'
    same "$(labels coding.csv --origin first --unlabelled '')" '- - rock flap-rock flap-rock flap - -'
}

@test "a row with a span takes the label that covers most of it" {
    printf '%s\n' 0.2,0.8,flap 1.2,1.8,flap 3.1,5,rock >coding.csv
    same "$(printf 't,t_end\n0,2\n2,4\n4,5.5\n' | csv-src | label coding.csv | csv-sink --columns label,coded_episodes | xargs)" 'label,coded_episodes flap,0 none,2 rock,3'
}

@test "labels that miss the recording name both clocks" {
    echo 1,3,flap >coding.csv
    fails 1 'coding.csv is counted from 0 and runs from 0:00:01.000 to 0:00:03.000, while sim-src is in UTC and runs from 2026-01-01 09:00:00.000' \
        'sim-src watch --duration 5s | label coding.csv | csv-sink'
    echo 2026-01-01 10:00:01,2026-01-01 10:00:03,flap >coding.csv
    fails 1 'give --tz or --offset' 'sim-src watch --duration 5s | label coding.csv | csv-sink'
}

@test "a bad file names its line and the cause" {
    while IFS='|' read -r message text; do
        printf '%b' "$text" >bad
        fails 1 "$message" 'sim-src watch --duration 1s | label bad'
    done <<'FILES'
bad:2: 'flap' ends before it starts|start,end,label\n3,1,flap\n
bad:2: '#REF!' in column start is not a time|start,end,label\n#REF!,1,flap\n
give --date-order|start,end,label\n01/02/2026 9:00:00,01/02/2026 9:00:01,flap\n
drop the seconds|start,end,label\n1/25/2026 9:00,1/25/2026 9:00,flap\n
has a START but no STOP|Time,Subject,Behavior,Status\n1,child,flap,START\n
has no intervals for subject sim01|subject,start,end,label\nother,1,2,flap\n
no row has the headings|a,b\n1,2\n
bad:1: the XML is malformed|<DATA><ANNOTATION>
FILES
}

@test "real BORIS exports are read, one subject at a time" {
    need_data lab-formats
    same "$(runs "$DATA/lab-formats/boris-tabular.csv" --tier subject1 --tier subject2 | sed -n '1p;$=')" $'3.3 7.75 s\n4'
    same "$(runs "$DATA/lab-formats/boris-aggregated.tsv" --tier 'No focal subject' | sed -n 1p)" '1.8 8.125 s'
    fails 1 'pick with --tier from: subject1, subject2' "label '$DATA/lab-formats/boris-tabular.csv'"
}

@test "a real ELAN file gives each tier's annotations, by reference too" {
    need_data lab-formats
    for tier in text:399 gestures:1197 words-timesub:1995 words-pos:1995; do
        same "$(printf 't\n0\n100000\n' | csv-src | label "$DATA/lab-formats/elan-3.0.eaf.gz" --tier "${tier%:*}" | json-sink | jq -s '.[1].coded_episodes')" "${tier#*:}"
    done
}

@test "Goodwin's XML agrees with a reading in Python" {
    need_data smm-goodwin-study1
    session=$DATA/smm-goodwin-study1/URI-004-01-17-08
    acc-src "$session"/*Right* --zero 236,273,245 --counts-per-g 58 | label --beside Annotator1Stereotypy.annotation.xml | csv-sink --columns t,label >out
    with_frames "
import csv, datetime, xml.etree.ElementTree as xml
def ms(text): return round(datetime.datetime.fromisoformat(text + '+00:00').timestamp() * 1000)
spans = [(ms(a.findtext('START_DT')), ms(a.findtext('STOP_DT')), a.findtext('LABEL').lower()) for a in xml.parse('$session/Annotator1Stereotypy.annotation.xml').getroot()]
rows = list(csv.DictReader(open('out')))[::7]
for row in rows:
    now = {label for start, end, label in spans if start <= round(float(row['t']) * 1000) < end}
    assert row['label'] == ('-'.join(sorted(now - {'good data'})) or 'none' if 'good data' in now else ''), row
assert {row['label'] for row in rows} >= {'', 'none', 'flap', 'rock'}"
}

@test "a heading's unit is used or refused, and a BORIS study's own variables are not labels" {
    for table in 'start (milliseconds),end (milliseconds),label\n1000,2000,flap' \
        'start_time_ms,duration_ms,label\n1000,1000,flap' 'onset_s,offset_s,label\n1,2,flap' \
        'Label,Session,Behavior,Behavior type,Start (s),Stop (s)\npilot,pre,flap,STATE,1,2'; do
        printf '%b\n' "$table" >coding.csv
        same "$(sim-src watch --rate 1 --duration 3s | label coding.csv --origin first | csv-sink --columns label | xargs)" 'label none flap none'
    done
    printf '%s\n' 'start (frame),end (frame),label' 1,2,flap >coding.csv
    fails 1 "coding.csv:1: its times are in 'frame'" 'sim-src watch | label coding.csv --origin first'
}
