load helpers

columns() {
    csv-src "$@" | json-sink --frames | jq -sr '.[0].columns | map("\(.name):\(.type):\(.role[0:1])") | join(" ")'
}

@test "WEKA's real files give their rows, classes and missing values" {
    need_data weka-reference
    for set in diabetes:768,8,2,0 glass:214,9,7,0 ionosphere:351,34,2,0 vote:435,16,2,392; do
        same "$(csv-src "$DATA/weka-reference/${set%:*}.arff" | json-sink --frames | jq -sr '[.[-1].rows,
            (.[0].columns | (map(select(.role == "feature")) | length), (.[-1].names | length)),
            ([.[2:-1][][] | nulls] | length)] | @csv')" "${set#*:}"
    done
}

@test "ARFF may be quoted, sparse and commented" {
    cat >a.arff <<'ARFF'
% a comment
@RELATION r
@attribute 'arm length' REAL
@attribute note string
@attribute kind{NA,"b, c"}
@data
1.5, 'it\'s', "b, c" % another
?,?,NA
{0 2}
ARFF
    same "$(csv-src a.arff | csv-sink)" $'arm length,note,label\n1.5,it\'s,"b, c"\n,,NA\n2,0,NA'
    echo 1,x,d >>a.arff
    fails 1 "a.arff:10: 'd' in column kind is not among the values" 'csv-src a.arff'
}

@test "names, times and identifiers are carried, not learnt from" {
    printf ',Participant,t,ID,Seen,age,grade,Class\n0,007,1.5,1,2024-01-25,4,1,1\n1,008,2,2,2024-01-26,,2,0\n' >a.csv
    same "$(columns a.csv --nominal grade)" 'row:f64:c Participant:text:c subject:text:c t:time:c ID:f64:c Seen:text:c age:f64:f grade:text:f label:text:c'
    same "$(csv-src a.csv | json-sink --frames | jq -r 'select(.frame == "segment").subject' | xargs)" '007 008'
    same "$(columns a.csv --label age --carry grade,class | cut -d' ' -f7-)" 'label:text:c grade:f64:c Class:f64:c'
}

@test "a table gives the same result however it was saved" {
    printf 'a,b,hand,class\n1.5,-2,left,yes\n2.5,NA,right,no\n3,1200.25,left,yes\n' >clean.csv
    csv-src clean.csv | csv-sink >wanted
    while read -r change; do
        echo "$change"
        bash -c "$change" <clean.csv | csv-src | csv-sink | cmp - wanted
    done <<'CHANGES'
tr , ';' | tr . , | sed 's/1200/1.200/; s/$/\r/; 1i sep=;'
sed '1i Pilot study,,,\nExported,2024-01-25,,\n,,,' | sed '$a ,,,'
sed 's/NA//; 4s/left,yes/ LEFT , Yes/'
tr , '\t' | iconv -t UTF-16 | gzip
CHANGES
}

@test "what would be misread is refused, with its line" {
    while IFS='|' read -r message text; do
        printf '%b' "$text" >bad.csv
        fails 1 "$message" 'csv-src bad.csv'
    done <<'FILES'
bad.csv:3: '#DIV/0!' in column a is not a number|a,b\n1,2\n#DIV/0!,3\n4,5\n
bad.csv:3: the row has 1 cells where 2 are expected|a,b\n1,2\n3\n4,5\n
could have a decimal mark or a thousands mark|a,b\n"1,234",2\n1.5,3\n
row of totals|name,b\nx,2\nTotal,2\n
give --heading-line 0|1,2,a\n3,4,b\n
two columns are named 'a'|a,a\n1,2\n
has no rows|a,b\n
not UTF-8|a,b\n1,caf\xe9\n
FILES
}
