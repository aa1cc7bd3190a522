load helpers
load episodes

# A page's words, with a line for each paragraph or table row and | between cells.
words() {
    sed -e '/<style>/,/<\/style>/d' -e 's/<t[dh]>\|<dd[^>]*>/|/g' -e 's/<[^>]*>//g' "$@"
}

shows() {
    words "$1" | grep -F -- "$2" >/dev/null || {
        words "$1" | grep . | head -n 50
        echo "does not show: $2"
        return 1
    }
}

PARIS='send("segment", subject="Ann", clock="local", zone="Europe/Paris")'

@test "rates are per observed hour, and the rest of the time is explained" {
    predictions 'windows(0, "fff" + "n" * 447); gap(900, 2700, "not worn")
windows(2700, "n" * 400 + "rbrbrb" + "n" * 44); gap(3600, 3660, "sensor hole")' >stream
    report-sink -o page.html <stream
    shows page.html 'Time observed|30 min|of 1 h 1 min recorded'
    shows page.html '|flap|1|2.0|0.1|0.2'
    shows page.html '|rock|1|2.0|0.1|0.2'
    shows page.html '|Any kind|2|4.0|0.3|0.6'
    shows page.html '30 min (sensor not worn), 1 min (no readings from the sensor)'
    shows page.html '|01:00|0 s|–|–|–|–'
    shows page.html '|2|00:58:20|00:58:32|12 s|rock, flap-rock'
    grep -q '<rect class="dotted" x="24.6%" width="49.15%"' page.html
    same "$(grep -c 'measurements, not diagnoses' page.html)" 1
    run ! grep -q 'Synthetic\|Partial\|<script\|http:\|https:' page.html
}

@test "episodes and predictions give one page, however they are cut into blocks" {
    predictions 'windows(0, "nnfffnnrr??nn" * 200)' >stream
    report-sink <stream >direct.html
    with_frames 'reblock(7)' <stream | report-sink | cmp - direct.html
    bouts <stream | report-sink | sed '/<\/main>/,$d' >sections
    cmp -n "$(wc -c <sections)" sections direct.html
}

@test "hours follow the wall clock when summer time ends and begins" {
    predictions "$PARIS"'; windows(at("2026-10-25T01:00+02:00"), "n" * 3600 + "f" * 30 + "n" * 3570)' |
        report-sink -o autumn.html
    same "$(words autumn.html | grep '^|0.:00' | cut -d'|' -f2-4 | paste -sd' ')" \
        '01:00|1 h|0 02:00|1 h|0 02:00 (again)|1 h|1 03:00|1 h|0'
    predictions "$PARIS"'; windows(at("2026-03-29T01:30+01:00"), "n" * 1800)' | report-sink -o spring.html
    same "$(words spring.html | grep '^|0.:00' | cut -d'|' -f2-3 | paste -sd' ')" '01:00|30 min 03:00|30 min'
}

@test "an episode across midnight counts once, and its minutes on both days" {
    predictions "$PARIS"'; windows(at("2026-05-01T23:50+02:00"), "n" * 270 + "f" * 90 + "n" * 240)' |
        report-sink -o page.html
    shows page.html '|Fri 1 May 2026|10 min|1|6.0|1.0|6.0'
    shows page.html '|Sat 2 May 2026|10 min|0|0.0|2.0|12.0'
    shows page.html '|1|23:59:00|00:02:00|3 min|flap'
}

@test "jumps of the clock neither add nor lose time" {
    predictions 'send("segment", clock="unix"); start = at("2026-05-01T10:00Z")
windows(start, "f" * 300); gap(start + 600, start, "clock jump"); windows(start, "n" * 300)
gap(start + 600, 0, "clock jump"); windows(0, "n" * 300); gap(600, start + 900, "clock jump")
windows(start + 900, "n" * 300)' | report-sink -o page.html
    shows page.html 'Time observed|40 min|of 40 min recorded'
    shows page.html 'clock jumped 3 times'
    shows page.html '|Fri 1 May 2026|30 min|1|'
}

@test "participants and recordings are kept apart, and their names stay text" {
    predictions '
for subject, visit, classes in ("<b>A", "1", "ffnn"), ("B", "1", "nnnn"), ("<b>A", "<i>", "rrrr"):
    send("segment", subject=subject, visit=visit); windows(5000, classes * 150)' |
        report-sink --title '<u>' -o page.html
    shows page.html '|&lt;b&gt;A|40 min|151|'
    shows page.html '|B|20 min|0|0.0|'
    shows page.html '|visit &lt;i&gt;|20 min|1|3.0|20.0|60.0'
    run ! grep -q '<[biu]>' page.html
}

@test "synthetic, partial and empty results say so" {
    sim-src watch >stream
    fails 1 page.html.partial 'head -c 400000 stream | report-sink --column label -o page.html'
    shows page.html.partial 'Synthetic data.'
    shows page.html.partial 'Partial result.'
    [[ ! -e page.html ]]
    predictions '' | report-sink -o empty.html
    shows empty.html 'No time was observed.'
    predictions 'gap(0, 600, "not worn")' | report-sink -o unworn.html
    shows unworn.html 'Time observed|0 s|of 10 min recorded'
    run ! grep -q 'nan\|Any kind' unworn.html
}

@test "a day closes on a tick, and today survives a kill and a restart" {
    mkfifo pipe
    report-sink --daily days <pipe &
    sink=$!
    predictions "$PARIS"'
import os, time
start = at("2026-05-01T23:00+02:00")
windows(start, "ffnn"); tick(start + 3700); windows(start + 3700, "rrrnnn")
for _ in range(400):
    time.sleep(0.05 * (not os.path.exists("killed")))
os._exit(0)' >pipe &
    eventually grep -qs '00:01:46' days/2026-05-02_Ann.partial.html
    kill -9 $sink
    touch killed
    wait
    shows days/2026-05-01_Ann.html 'Time observed|8 s|of 1 h recorded'
    shows days/2026-05-02_Ann.partial.html 'Partial result.'
    cp -r days before
    for _ in 2 3; do
        predictions "$PARIS"'; windows(at("2026-05-02T09:00+02:00"), "ff")' | report-sink --daily days
    done
    same "$(diff -r before days | xargs)" \
        'Only in days: 2026-05-02_Ann_part2.html Only in days: 2026-05-02_Ann_part3.html'
    shows days/2026-05-02_Ann_part2.html 'One part of the day.'
    same "$(stat -c %a days days/* | sort -u | xargs)" '600 700'
}

@test "daily pages stay in their folder, one for each participant, and partial after a failure" {
    predictions '
for subject in "../a", "../a", "b":
    send("segment", subject=subject, clock="unix"); windows(0, "ff")
sys.exit()' >stream
    fails 1 report-sink: 'report-sink --daily days <stream'
    same "$(echo days/*)" 'days/1970-01-01_---a.html days/1970-01-01_b.partial.html'
    fails 1 'cannot write stream' 'report-sink --daily stream <stream'
    fails 2 'either -o or --daily' 'report-sink --daily days -o page.html <stream'
}

@test "a long stream gives a page of modest size, and daily pages in little memory" {
    use_release_build
    LENGTH=20 HOP=20 predictions 'send("segment", clock="unix")
for day in range(100):
    windows(day * 86400, "fnnnrrnnn" * 480)' >stream
    (ulimit -d 12000 && report-sink --daily days <stream)
    same "$(find days -type f | wc -l)" 100
    report-sink -o page.html <stream
    shows page.html '|Any kind|96000|40.0|48000.0|20.0'
    between "$(wc -c <page.html)" 0 3000000
}
