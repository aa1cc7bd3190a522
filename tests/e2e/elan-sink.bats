load helpers
load episodes

# Each tier's name and annotations, as Python's XML parser reads them.
tiers() {
    /usr/bin/python3 -c "
import sys, xml.etree.ElementTree as xml
root = xml.parse(sys.stdin.buffer).getroot()
assert [child.tag for child in root if child.tag != 'TIER'] == ['HEADER', 'TIME_ORDER', 'LINGUISTIC_TYPE']
slots = {slot.get('TIME_SLOT_ID'): slot.get('TIME_VALUE') for slot in root.iter('TIME_SLOT')}
ids = [one.get('ANNOTATION_ID') for one in root.iter('ALIGNABLE_ANNOTATION')]
assert ids == [f'a{i + 1}' for i in range(int(root.findtext('*/*[@NAME=\"lastUsedAnnotationId\"]')))]
for tier in root.iter('TIER'):
    assert tier.get('LINGUISTIC_TYPE_REF') == root[-1].get('LINGUISTIC_TYPE_ID')
    print(tier.get('TIER_ID'), *[
        '{}-{}:{}'.format(slots[one.get('TIME_SLOT_REF1')], slots[one.get('TIME_SLOT_REF2')], one[0].text)
        for one in tier.iter('ALIGNABLE_ANNOTATION')], end=';')"
}

@test "times count from the recording's start, less the offset" {
    predictions 'windows(1000, "ffnnnrrnn"); gap(1018, 1030, "not worn"); windows(1030, "bb")' >stream
    same "$(elan-sink <stream | tiers)" 'model-labelled 0-4000:flap 10000-14000:rock 30000-34000:flap-rock;'
    same "$(bouts <stream | elan-sink --offset 11s --gaps | tiers)" \
        'model-labelled 0-3000:rock 19000-23000:flap-rock;not observed 7000-19000:not worn;'
    same "$(elan-sink --column label --offset -1.5s <stream | tiers | cut -d' ' -f1,2)" 'label 1500-5500:flap'
    elan-sink --media '/films/a b&c.MP4' <stream | grep -F '"file:///films/a%20b&amp;c.MP4" MIME_TYPE="video/mp4"'
}

@test "label reads back every sample's label" {
    sim-src watch --duration 20min >stream
    elan-sink --column label --offset -3s -o review.eaf <stream
    grep -q 'TIER_ID="label (synthetic)"' review.eaf
    label review.eaf --origin first --offset -3s <stream | csv-sink --columns t,label |
        cmp - <(csv-sink --columns t,label <stream)
}

@test "annotations never overlap, and odd names stay text" {
    same "$(predictions 'windows(50, "ff"); windows(0, ["<é>&\x01"] * 2)' | elan-sink | tiers)" \
        'model-labelled 0-4000:flap 4000-8000:<é>& ;'
    same "$(predictions 'windows(0, "nn")' | elan-sink | tiers)" 'model-labelled 0-4000:none;'
}

@test "what ELAN cannot hold is refused, and the rest is kept as partial" {
    predictions 'windows(0, "ff"); send("segment"); windows(0, "rr")' >two
    fails 1 'one at a time' 'elan-sink -o two.eaf <two'
    same "$(tiers <two.eaf.partial)" 'model-labelled (partial) 0-4000:flap;'
    predictions 'windows(0, "ff"); windows(50 * 86400, "ff")' >long
    fails 1 '49 days' 'elan-sink <long'
}
