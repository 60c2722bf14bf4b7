#!/bin/sh
# Compiles the files in the folder `source` beside OUTPUT into that static library. See pinned.mk.
# usage: CC=... CXX=... [LIBRARY_AR=...] build-library.sh OUTPUT PATTERNS FLAG...
set -eu
output=$(realpath -m "$1") patterns=$2
shift 2

exec 9>"$output.lock"
flock 9
[ ! -e "$output" ] || exit 0
folder=$(dirname "$output")
echo "  build   $(basename "${folder%-*}") ($(basename "$output" .a))"
objects=$(mktemp -d "$output.XXXXXX")
trap 'rm -rf "$objects"' EXIT
export objects

# Fused multiply-add would make results depend on the host's processor.
cd "$folder/source"
# shellcheck disable=SC2016,SC2086
printf '%s\0' $patterns | xargs -0 -P "$(nproc)" -I FILE sh -c '
    case $0 in *.c) compiler=$CC ;; *) compiler=$CXX ;; esac
    $compiler -c -O2 -w -ffp-contract=off -ffunction-sections -DNDEBUG "$@" "$0" -o "$objects/$(echo "$0" | tr / _).o" || exit 255
' FILE "$@"
"${LIBRARY_AR:-$($CC -print-prog-name=ar)}" rcs "$objects/library.a" "$objects"/*.o
mv "$objects/library.a" "$output"
