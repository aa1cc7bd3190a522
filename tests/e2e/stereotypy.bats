# The bundled models, and the pipelines that use them. They trained on these recordings, so the
# scores here show that the parts fit; the card has those on new people.
load helpers

SESSION=$DATA/smm-goodwin-study1/URI-004-01-17-08
CODING=$SESSION/Annotator1Stereotypy.annotation.xml

right_wrist() {
    acc-src "$SESSION"/*Right-wrist* --zero 236,273,245 --counts-per-g 58 | window 2s | wvfeat
}

@test "the bundled models open, are small, and name no folder" {
    bagtree --info | grep '^trained on .*(flap .*, flap-rock .*, none .*, rock .*) of 18 participants'
    for model in "$ROOT"/models/*.model; do
        classify --info "$model" >info
        run ! grep -E 'synthetic|[ =]/[a-z]+/' info
        between "$(stat -c %s "$model")" 1 1000000
    done
}

@test "the bundled model finds made-up bouts, whichever way the watch is worn, in under 20 MiB" {
    use_release_build
    sim-src watch --duration 1h | csv-sink -o wrist.csv
    for columns in t,x,y,z t,z,x,y; do
        acc-src wrist.csv --columns "$columns,label,-,-" | window 2s | wvfeat |
            /usr/bin/time -f %M -o peak bagtree | hmm | eval-sink --json | jq .any_f1 >"$columns"
    done
    between "$(cat t,x,y,z)" 0.75 1
    between "$(cat t,z,x,y)" 0.75 1
    between "$(cat peak)" 1 20480
}

@test "the card's pipeline agrees with the coder of a real recording, and watch gives its episodes" {
    need_data smm-goodwin-study1
    use_release_build
    right_wrist | label "$CODING" | bagtree >plain
    between "$(eval-sink --json <plain | jq .any_f1)" 0.9 1
    hmm <plain | agree-sink --json >agreement
    between "$(jq .windows.any_f1 agreement)" 0.9 1
    between "$(jq .episodes.minutes_error agreement)" -0.15 0.15
    ethoduct run watch "$SESSION"/*Right-wrist* zero=236,273,245 counts_per_g=58 |
        cmp - <(right_wrist | bagtree | hmm | bouts | csv-sink)
}

@test "watch-three finds about the coder's minutes in a real recording" {
    need_data smm-goodwin-study1
    use_release_build
    for place in Left-wrist Right-wrist Trunk; do ln -s "$SESSION"/*$place* $place.gz; done
    ethoduct run watch-three left=Left-wrist.gz right=Right-wrist.gz trunk=Trunk.gz \
        left.counts-per-g=60 {right,trunk}.counts-per-g=58 \
        left.zero=249,244,257 right.zero=236,273,245 trunk.zero=287,245,264 >found
    coded=$(right_wrist | label "$CODING" | bagtree | agree-sink --json | jq .episodes.coded_minutes)
    between "$(awk -F, -v coded="$coded" '{ s += $4 } END { print s / 60 / coded }' found)" 0.85 1.2
}

@test "everyday activities of people that it never saw are seldom flagged" {
    need_data tug-smartwatch
    use_release_build
    acc-src "$DATA"/tug-smartwatch/s*.csv.gz | window 2s | wvfeat | bagtree | hmm |
        csv-sink --columns predicted >answers
    between "$(awk 'NR > 1 { n += $1 != "none" } END { print n / NR }' answers)" 0 0.03
}

# Processors round the features differently, so the bytes may differ.
@test "the recipe gives a model that answers as the bundled one does" {
    need_data smm-goodwin-study1
    need_data wisdm-watch
    use_release_build
    ETHODUCT_DATA=$DATA "$ROOT/models/train" .
    right_wrist >features
    paste <(bagtree <features | csv-sink --columns predicted) \
        <(bagtree stereotypy.model <features | csv-sink --columns predicted) >both
    between "$(awk '{ n += $1 == $2 } END { print n / NR }' both)" 0.95 1
}

@test "watch-adapt learns only from the coded minutes of a longer recording" {
    use_release_build
    sim-src watch --seed 2 | csv-sink --columns t,x,y,z -o wrist.csv
    printf '%s\n' start,end,label 1:06,1:16,flap-rock 2:00,2:12,flap >coding.csv
    ethoduct run watch-adapt wrist.csv labels=coding.csv origin=first 2>&1 |
        grep -F '33 rows (flap 6, flap-rock 5, none 22, rock 0)'
    echo '0:00,3:00,Good Data' >>coding.csv
    ethoduct run watch-adapt wrist.csv labels=coding.csv origin=first 2>&1 | grep 'to 90 rows'
    ethoduct run watch wrist.csv model=child.model | grep ,flap,
}

@test "the rest of a set of features does not follow the predictions" {
    same "$(sim-src watch --duration 4s | window 2s | wvfeat | bagtree | csv-sink | sed -n 1p)" \
        t,t_end,label,predicted,p_flap,p_flap-rock,p_none,p_rock,subject,synthetic
}

@test "a terminal gets the episodes as a table with dates" {
    use_release_build
    sim-src watch --duration 3min --seed 2 | csv-sink -o wrist.csv
    on_terminal 'ethoduct run watch wrist.csv' | grep '^2026-01-01 09:0.*  flap'
    ethoduct run watch wrist.csv | grep '^17672.*,flap'
}
