# The figures of docs/detector.md that a change must not lose, on real recordings.
load helpers

right_wrist() {
    need_data smm-goodwin-study1
    use_release_build
    acc-src "$DATA"/smm-goodwin-study1/*/*Right-wrist* --zero 236,273,245 --counts-per-g 58 \
        --names 'URI-(\d+)-([\d-]+)/[^/]*$' |
        label --beside Annotator1Stereotypy.annotation.xml | window 2s >windows
}

follows_the_protocol() {
    same "$(jq -r '.protocol | "\(.name) \(.unit) \(.folds)"' scores)" "leave-one-out participant 6"
    between "$(jq .rows scores)" 9100 9130
    between "$(jq .baseline.accuracy scores)" 0.67 0.68
}

@test "with no options, one wrist finds a new child's stereotypy with an F1 of 0.62" {
    right_wrist
    wvfeat <windows | eval-sink --json >scores
    follows_the_protocol
    between "$(jq .any_f1 scores)" 0.62 1
}

@test "the detector reaches an accuracy and an F1 of 0.78 on a new child's wrist" {
    right_wrist
    wvfeat --set full <windows | eval-sink --learner forest --min-leaf 5 --smooth auto --json >scores
    follows_the_protocol
    between "$(jq .accuracy scores)" 0.78 1
    between "$(jq .any_f1 scores)" 0.78 1
}
