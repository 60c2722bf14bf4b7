#!/bin/sh
# Copies what is the same on every system: the headers, the CMake package, the viewer for browsers and the manual.
# usage: install-common.sh VERSION ROOT MANUAL_FOLDER
set -eu
umask 022
version=$1 root=$2 manual=$2/$3

install -D -m 644 -t "$root/include/kiln" engine/include/kiln/*.h build/include/kiln/format.h
install -D -m 644 -t "$root/lib/cmake/kiln" build_rules/installed/*.cmake
sed -i "s/@VERSION@/$version/" "$root/lib/cmake/kiln/kiln-config-version.cmake"

rm -rf "$root/share/kiln/viewer"
[ ! -d build/share/kiln/viewer ] || install -D -m 644 -t "$root/share/kiln/viewer" build/share/kiln/viewer/*

mkdir -p "$manual"
# Less what building an example in place leaves behind.
tar -C docs --exclude=build --exclude=kiln.1 -cf - . | tar -C "$manual" --no-same-owner --no-same-permissions -xf -
# The manual links to a few files of the checkout.
grep -oh '](\.\./[^)#]*' docs/*.md | cut -c 6- | sort -u | while read -r file; do
    mkdir -p "$(dirname "$manual/source/$file")"
    cp -rT --no-preserve=mode "$file" "$manual/source/$file"
done
sed -i 's|](\.\./|](source/|g' "$manual"/*.md
