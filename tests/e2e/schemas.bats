# schemas/ against what the programs write.
load helpers

@test "each schema describes the streams of its examples" {
    for schema in "$ROOT"/schemas/*.json; do
        jq -r '.examples[]?' "$schema" | while read -r example; do
            echo "$schema: $example"
            bash -o pipefail -c "$example" </dev/null >stream
            with_frames "
import json, re
schema = json.load(open('$schema'))
header = next(receive())
assert header['schema'] == schema['schema']
assert set(header['attributes']) <= set(schema['attributes']), header['attributes']
def fits(got, wanted):
    return re.fullmatch(wanted['name'], got['name']) and all(
        got.get(key) == wanted.get(key, default) for key, default in [('type', None), ('role', 'carried')]
    ) and wanted.get('unit', got.get('unit')) == got.get('unit')
for got in header['columns']:
    assert any(fits(got, wanted) for wanted in schema['columns']), got
for wanted in schema['columns']:
    assert wanted.get('optional') or any(fits(got, wanted) for got in header['columns']), wanted
" <stream
        done
    done
}

@test "every schema that a stage names has a file" {
    for source in "$ROOT"/{sources,filters,sinks}/*.c; do
        [[ -e $source ]] || continue
        for schema in $("$(basename "$source" .c)" --describe json | jq -r '.accepts[]?, (.produces // empty)'); do
            same "$(jq -r 'select(.examples[0]).schema' "$ROOT/schemas/$schema.json")" "$schema"
        done
    done
}
