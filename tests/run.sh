#!/usr/bin/env bash
# Runs test files and counts the results.
# usage: [ONLY=PATTERN] [JOBS=N] tests/run.sh FILE...
#
# A FILE is a Check program, or a script whose test_* functions are the tests. Each function runs in a shell of its own,
# in an empty folder, with tests/e2e/lib.sh loaded, and fails at its first failing command. JOBS tests run at a time.
# A function whose first line ends in a comment such as "# on gl d3d11" is one test for each of those words, in its $1.
set -u
ROOT=$(cd "$(dirname "$0")/.." && pwd)
THIRD_PARTY=$(realpath -m "${THIRD_PARTY:-$ROOT/build/third_party}")
export ROOT THIRD_PARTY
export KILN_PROGRAM_CACHE= # so that no test writes in the user's folders
export TSAN_OPTIONS="suppressions='$ROOT/tests/support/false-races.txt'"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'jobs -p | xargs -r kill; wait; exit 130' INT TERM
touch "$scratch/results"

# run_test NAME FOLDER COMMAND...: runs in FOLDER, or in an empty one if that is "". The limit only guards against
# hanging. `timeout` leads a process group, through which whatever the test left running is ended.
run_test() {
    local own status count started=$SECONDS
    own=$(mktemp -d -p "$scratch")
    mkdir "$own/work" "$own/tmp"
    cd "${2:-$own/work}" || exit
    TMPDIR=$own/tmp timeout 900 "${@:3}" >"$own/log" 2>&1 </dev/null &
    local group=$!
    trap 'kill -- "-$group"; exit' TERM
    wait "$group"
    status=$?
    kill -- "-$group" 2>/dev/null

    if [ "$status" -eq 0 ]; then
        count=$(sed -n 's/^100%: Checks: \([0-9]*\).*/\1/p' "$own/log")
        echo "passed ${count:-1}" >>"$scratch/results"
        echo "ok    $1 ($((SECONDS - started)) s)"
    else
        echo "failed $1" >>"$scratch/results"
        printf 'FAIL  %s\n%s\n' "$1" "$(tail -n 60 "$own/log" | sed 's/^/      /')"
    fi
    rm -rf "$own" 2>/dev/null
}

running=0
queue_test() {
    if [ "$running" -ge "${JOBS:-1}" ]; then
        wait -n
    else
        running=$((running + 1))
    fi
    run_test "$@" &
}

list_tests() {
    awk '/^test_/ { sub(/\(.*/, "", $1); if ($4 != "on") print $1; else for (i = 5; i <= NF; i++) print $1, $i }' "$1"
}

queue_script() {
    local name back_end
    while read -r name back_end; do
        # shellcheck disable=SC2016
        queue_test "$(basename "$1" _test.sh): ${name#test_}${back_end:+ on $back_end}" "" \
            bash -c '. "$ROOT/tests/e2e/lib.sh"; . "$0"; "$1" ${2:+"$2"}' "$(realpath "$1")" "$name" "$back_end"
    done < <(list_tests "$1" | grep -E "${ONLY:-.}")
}

for file in "$@"; do
    case $file in
    *.sh) if [ -f "$file" ]; then queue_script "$file"; else echo "failed $file is missing" >>"$scratch/results"; fi ;;
    *) queue_test "$file" "$PWD" "$file" ;;
    esac
done
wait

passed=$(awk '$1 == "passed" { sum += $2 } END { print sum + 0 }' "$scratch/results")
failed=$(grep -c '^failed' "$scratch/results")
sed -n 's/^failed/failed:/p' "$scratch/results"
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
