# How the bundled models are made from public data. `make model` and `make model-scores` share it.
set -euo pipefail
export LC_ALL=C

GOODWIN=$ETHODUCT_DATA/smm-goodwin-study1
WISDM=$ETHODUCT_DATA/wisdm-watch
for folder in "$GOODWIN" "$WISDM"; do
    [[ -d $folder ]] || {
        echo "There is no folder $folder; set ETHODUCT_DATA. See models/stereotypy.md." >&2
        exit 1
    }
done

features() {
    window 2s --hop "${HOP:-2s}" | wvfeat --set rhythm
}

# sensor SESSION PLACE ZERO COUNTS. The calibrations are sphere fits to the still seconds.
sensor() {
    acc-src "$GOODWIN/$1"/*"$2".RAW_DATA.csv.gz --zero "$3" --counts-per-g "$4" \
        --names 'URI-(\d+)-([\d-]+)/[^/]*$'
}
right() { sensor "$1" Right-wrist 236,273,245 58; }
left() { sensor "$1" Left-wrist 249,244,257 60; }
trunk() { sensor "$1" Trunk 287,245,264 58; }

coded() {
    label "$GOODWIN/$1/Annotator1Stereotypy.annotation.xml"
}

# Each takes a session's folder, such as URI-001-01-18-08.
one_wrist() {
    right "$1" | features | coded "$1"
}

three_sensors() {
    merge left=<(left "$1") right=<(right "$1") trunk=<(trunk "$1") | features | coded "$1"
}

each_session() {
    for session in "$GOODWIN"/URI-*; do "$1" "${session##*/}"; done
}

volunteer() {
    acc-src "$WISDM/data_$1_accel_watch.txt.gz" --columns subject,label,t,x,y,z
}

# everyday VOLUNTEER: the first 44 s of each activity, as none. More would outweigh the children.
everyday() {
    volunteer "$1" | features | label <(
        volunteer "$1" | bouts --column label | csv-sink --columns t |
            awk 'NR > 1 { printf "%.3f,%.3f,Good Data\n", $1, $1 + 44 }'
    )
}

forest() { train-sink --learner forest --trees 60 --min-leaf 5 "$@"; }
learn_one_wrist() { forest --smooth 0.3 --threshold 0.35 "$@"; }
learn_three_sensors() { forest --smooth 0 --threshold 0.5 "$@"; }
