load helpers

# Three seconds at 50 Hz, in g.
plain() {
    awk 'BEGIN { print "t,x,y,z"; for (i = 0; i < 150; i++) printf "%.2f,%.4f,%.4f,%.4f\n", i / 50, sin(i) / 2, -0.25, 0.95 }'
}

rows() {
    acc-src "$@" | csv-sink
}

fact() {
    acc-src "${@:2}" | json-sink --frames | jq -sr "$1"
}

@test "every real device export gives the rows, rate and first sample of its README" {
    need_data device-exports
    grep -E '^\| \S+\.csv .* \| [0-9.]+ \|$' "$DATA/device-exports/README.md" | tr -d ' ' | sed 's/||/|/' >wanted
    same "$(wc -l <wanted)" 19
    while read -r line; do
        echo "$line"
        acc-src "$DATA/device-exports/$(cut -d'|' -f2 <<<"$line")" | json-sink --frames | jq -se --arg line "$line" '
            ($line | split("|")) as $cells | .[2:-1] as $rows | ($cells[-3] | split(",") | map(tonumber)) as $first
            | ($cells[4] | sub("\\(.*"; "") | tonumber) as $rate
            | ($rows | length) == ($cells[-4] | tonumber)
              and (.[1].rate - $rate | fabs) < 0.006
              and ((($rows | length) - 1) / ($rows[-1].t - $rows[0].t) - $rate | fabs) < 0.006
              and ([$rows[0] | .x - $first[0], .y - $first[1], .z - $first[2] | fabs] | max) < 0.000051
              and (.[0].attributes.gravity == "removed") == ($cells[3] | test("removed"))'
    done <wanted
}

@test "real exports keep their clocks" {
    need_data device-exports
    cd "$DATA/device-exports"
    same "$(fact '[.[1].clock, .[2].t] | @csv' actigraph-raw.csv --tz America/New_York)" "\"local\",$(date -d '2018-06-14 11:27 -0400' +%s)"
    same "$(fact '.[2].t' geneactiv.csv)" "$(date -d '2019-08-06 10:25:50 -0400' +%s)"
    same "$(fact '.[2].t' metawear.csv)" 1547219408.431
    same "$(fact '.[2].t' empatica-e4-ACC.csv)" 1560279825
    same "$(fact '[.[1].zone, .[2].t] | @csv' sensorlog-iphone.csv)" '"-04:00",1741718651.899'
}

@test "real exports give the same after a European spreadsheet, Windows or gzip" {
    need_data device-exports
    for name in actigraph-raw axivity-ax3-unix empatica-e4-ACC geneactiv metawear phyphox-comma; do
        sed -E 's/\r//; s/,/;/g; s/([0-9])\.([0-9]+(E-?[0-9])?(;|$))/\1,\2/g; s/$/\r/; 1s/^/\xef\xbb\xbf/' "$DATA/device-exports/$name.csv" | gzip >"$name.csv.gz"
        cmp <(rows "$name.csv.gz") <(rows "$DATA/device-exports/$name.csv")
    done
}

@test "epoch counts are refused by name, and a unit is never guessed" {
    need_data device-exports
    fails 1 'ActiGraph epoch counts' "acc-src '$DATA/device-exports/actigraph-epoch-counts-NOT-RAW.csv'"
    fails 1 'give --unit' "acc-src <'$DATA/device-exports/axivity-ax6-formatted.csv'"
    fails 1 'give --unit' "acc-src <'$DATA/device-exports/sensorlogger-ios-Accelerometer.csv'"
}

@test "an iPhone's folder or zip adds gravity, and has its zone" {
    need_data device-exports
    mkdir walk
    for name in Accelerometer Gravity AccelerometerUncalibrated; do
        cp "$DATA/device-exports/sensorlogger-ios-$name.csv" "walk/$name.csv"
    done
    touch walk/WristMotion.csv
    printf 'version,device name,recording timezone\n3,iPhone,America/New_York\n' >walk/Metadata.csv
    zip -qr walk.zip walk
    cmp <(rows walk) <(rows walk.zip)
    same "$(fact '[.[0].attributes.gravity, .[1].zone, .[-1].rows, (.[2] | .x, .y, .z | . * 1e4 | round)] | @csv' walk.zip)" '"included","America/New_York",299,756,-4771,-8561'
    fails 1 'to add gravity, name their folder' 'acc-src walk/Accelerometer.csv walk/Gravity.csv'
    head -c 20000 walk.zip >cut.zip
    fails 1 'zip file is damaged' 'acc-src cut.zip'
}

@test "WISDM and Goodwin are read with options" {
    need_data wisdm-watch
    need_data smm-goodwin-study1
    wisdm=$DATA/wisdm-watch/data_1600_accel_watch.txt.gz
    rows "$wisdm" --columns subject,label,t,x,y,z >out
    same "$(wc -l <out)" $(($(zcat "$wisdm" | wc -l) + 1))
    same "$(sed -n 2p out)" 90426.708196641,0.7231445,-0.060333252,0.8357086,A,1600
    fails 1 'name its columns with --columns' "acc-src '$wisdm'"
    rows "$DATA"/smm-goodwin-study1/URI-001-01-25-08/*Right* --zero 236,273,245 --counts-per-g 58 --names 'URI-(\d+)-([\d-]+)' >out
    same "$(sed -n 2p out)" 1201257910,-0.0862069,0,-1.0689656,001,01-25-08
}

@test "a file gives the same result however it was saved" {
    plain >clean.csv
    rows clean.csv >wanted
    while read -r change; do
        echo "$change"
        bash -c "$change" <clean.csv >saved.csv
        rows saved.csv | cmp - wanted
    done <<'CHANGES'
tr , '\t' | iconv -t UTF-16
tr , ';' | tr . ,
tr , ' '
tr '\n' '\r'
head -c -1
sed 1d
sed '1s/.*/Time (s), Acc X (g), Acc Y (g), Acc Z (g)/; 1i Wrist, left\n'
sed '1a s,g,g,g'
sed '1s/^/# /; 50a ,,,\n\n# a remark\nt,x,y,z'
sed 's/[^,]*/"&"/g; s/$/,/; s/-/−/g'
awk -F, -v OFS=, '{ print $4, "more", $3, $2, $1 }'
awk -F, -v OFS=, 'NR > 1 { $1 *= 1000; $2 *= 1000; $3 *= 1000; $4 *= 1000 } 1'
head -n 70 | gzip; tail -n +71 clean.csv | gzip
CHANGES
}

# look_alike HEAD ROW: 100 rows at 50 Hz, with {n}, {s} and {ms} for their number and time.
look_alike() {
    awk -v head="$1" -v row="$2" 'BEGIN { print head; for (i = 0; i < 100; i++) {
        line = row; gsub(/\{n}/, i + 1, line); gsub(/\{s}/, sprintf("%06.3f", i / 50), line)
        gsub(/\{ms}/, sprintf("%.0f", 1709546400000 + 20 * i), line); print line } }'
}

@test "other versions of the devices, and files that R, pandas or Excel saved, are read" {
    while IFS='|' read -r name start head row; do
        echo "$head"
        look_alike "$head" "$row" >"$name.csv"
        same "$(fact '[.[0].attributes.gravity, .[-1].rows, .[2].t, (.[1].rate | round), (.[2] | .x, .y, .z | . * 1e3 | round)] | @csv' "$name.csv")" \
            "\"included\",100,$start,50,0,600,800"
    done <<'FILES'
a|1709546400|Created By ActiGraph date format M/d/yyyy at 50 Hz|3/4/2024 10:00:{s},0,0.6,0.8
a|1709546400|2024-03-04 10:00:00,2024-03-04 10:00:00,2024-03-04 10:00:00\n50.0,50.0,50.0|0,38.4,51.2
a|1709546400|S_Timestamp_Unix_CAL,S_Accel_LN_X_CAL,S_Accel_LN_Y_CAL,S_Accel_LN_Z_CAL,\nms,m/(s^2),m/(s^2),m/(s^2),|{ms},0,5.884,7.845,
a|1709546400|loggingTime(txt),accelerometerAccelerationX(G),accelerometerAccelerationY(G),accelerometerAccelerationZ(G)|2024-03-04 11:00:{s} +0100,0,0.6,0.8
a|1709546400|loggingTime,motionUserAccelerationX,motionUserAccelerationY,motionUserAccelerationZ,motionGravityX,motionGravityY,motionGravityZ|2024-03-04T10:00:{s}Z,0,0.6,0,0,0,0.8
a|0|n,t,x,y,z\n7,,,,\n8,NA,NA,NA,NA|{n},{s},0,0.6,0.8
a|0|"","Time..s.","Acceleration.x..m.s.2.","Acceleration.y..m.s.2.","Acceleration.z..m.s.2."|"{n}",{s},0,5.884,7.845
a|0|"t" "x" "y" "z"|"{n}" {s} 0 0.6 0.8
a|0|V1,V2,V3,V4|{s},0,0.6,0.8
a|0|,0,1,2,3|{n},{s},0,0.6,0.8
a|1709546400|0,1,2,3|{ms},0,0.6,0.8
a|0|time_s,acc_x_mg,acc_y_mg,acc_z_mg|{s},0,600,800
a|1709546400|epoch (ms),time (01:00),x-axis (g),y-axis (g),z-axis (g)|1.70955E+12,2024-03-04T11:00:{s},0,0.6,0.8
TotalAcceleration|0|time,seconds_elapsed,z,y,x|1.70955E+18,{s},7.845,5.884,0
Accelerometer_left|1709546400|time,seconds_elapsed,z,y,x|{ms}000000,{s},0.8,0.6,0
FILES
}

@test "what only looks like seconds or like g is not taken for it" {
    look_alike 'time (min),x,y,z' '{s},0,0,1' >minutes.csv
    fails 1 "its times are in 'min'" 'acc-src minutes.csv'
    plain | sed '1d; s/[^,]*,//; s/$/,0,0,0/' >untimed.csv
    fails 1 'does not start with t,x,y,z' 'acc-src untimed.csv --rate 50'
    look_alike t,x_mg,y_mg,z_mg '{s},0,0,10' >slight.csv
    same "$(fact '[.[0].attributes.gravity, .[2].z] | @csv' slight.csv)" '"removed",0.01'
}

@test "a last line that was cut off is left out, and the rest kept" {
    plain >clean.csv
    for cut in 2 6 7 8 15; do
        head -c -$cut clean.csv >cut.csv
        rows cut.csv 2>err | cmp - <(rows clean.csv | head -n -1)
        grep 'cut.csv:151: the last line was cut off' err
    done
    plain | sed '1s/$/,label/; 2,$s/$/,flap/' | head -c -3 | rows | tail -n 1 | grep '^2.96,.*,flap$'
    gzip <clean.csv | head -c -12 >cut.gz
    fails 1 'gzip data is cut short' 'acc-src cut.gz'
}

@test "a malformed row is named, after the rows before it" {
    for line in 2 100; do
        for row in 1,2 0,abc,0,1 0,0,0,1,0,0 '#DIV/0!,0,0,1' 0,1e9,0,1; do
            plain | sed "${line}c $row" >bad.csv
            run -1 rows bad.csv
            [[ $output =~ acc-src:\ bad.csv:(\ line\ )?$line: ]]
            same "$(grep -c '^[0-9]' <<<"$output" || true)" $((line - 2))
        done
    done
}

@test "lively movement without gravity is not taken for g" {
    awk 'BEGIN { print "t,x,y,z"; for (i = 0; i < 300; i++) print i / 50 "," sin(i / 3) "," cos(i / 3) ",0" }' >linear.csv
    fails 1 'cannot tell its unit' 'acc-src linear.csv'
    awk 'BEGIN { print "t,x,y,z"; for (i = 0; i < 1000; i++) print i / 50 "," 1.5 * sin(i / 70) ",0,0" }' >slow.csv
    fails 1 'cannot tell its unit' 'acc-src slow.csv'
    same "$(fact '.[0].attributes.gravity' linear.csv --unit m/s2)" removed
    fails 1 'should be g, but the values average 9.81' "printf 't,x (g),y (g),z (g)\n0,0,0,9.81\n' | acc-src"
    fails 1 'not acceleration' "printf 't,x (deg/s),y (deg/s),z (deg/s)\n0,0,0,1\n' | acc-src"
}

steps() {
    printf '%s,0,0,1\n' "${@:2}" | acc-src --tz "$1" | json-sink | jq -sc '[.[].t] | [.[1] - .[0], .[2] - .[1]]'
}

@test "summer time and midnight are no jump" {
    same "$(steps Europe/Paris '2024-03-31 01:59:59' '2024-03-31 03:00:00' '2024-03-31 03:00:01')" '[1,1]'
    same "$(steps Europe/Paris '2024-10-27 02:59:59' '2024-10-27 02:00:00' '2024-10-27 02:00:01')" '[1,1]'
    # A device whose clock does not follow the change.
    same "$(steps Europe/Paris '2024-10-27 02:59:59' '2024-10-27 03:00:00' '2024-10-27 03:00:01')" '[1,1]'
    same "$(steps UTC 23:59:59 00:00:00 00:00:01)" '[1,1]'
}

@test "times that cannot be known name their option" {
    fails 1 'give --date-order' "echo '01/02/2024 10:00:00,0,0,1' | acc-src"
    fails 1 'give --time-unit' "seq 20 | sed 's/$/,0,0,1/' | acc-src"
    fails 1 'give --rate HZ' "printf 'x,y,z\n0,0,1\n' | acc-src"
    yes 1.65753E+12,0,0,1 | head -n 100 >rounded.csv || true
    fails 1 'lost their last digits' 'acc-src rounded.csv'
    same "$(rows rounded.csv --rate 25 | sed -n 3p)" 1657530000.04,0,0,1
}

@test "lines on a pipe come through at once, and SIGTERM ends them in success" {
    mkfifo lines frames
    acc-src <lines >frames &
    source=$!
    csv-sink -o out.csv <frames &
    exec 5>lines
    plain | sed -n 1,41p >&5
    printf 0.80,0.1,0.1,0. >&5
    eventually grep -qs '^0.78' out.csv.partial
    kill "$source"
    wait $!
    same "$(wc -l <out.csv)" 41
}
