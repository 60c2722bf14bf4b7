#!/bin/sh
# Copies a finished build to DESTDIR/PREFIX.
# usage: install-files.sh VERSION PREFIX DESTDIR
set -eu
umask 022
version=$1
case $2 in
\~/*) prefix=$HOME/${2#*/} ;; # some shells leave the tilde of PREFIX=~/x alone
*) prefix=$(realpath --canonicalize-missing --no-symlinks "$2") ;;
esac
root=$3$prefix

# put FOLDER FILE...
put() {
    folder=$1
    shift
    install -D -m 644 -t "$root/$folder" "$@"
}

build_rules/install-common.sh "$version" "$root" share/doc/kiln
install -D -t "$root/bin" build/bin/kiln build/bin/kiln-game build/bin/kiln-view
shared=libkiln.so.${version%.*}
put lib build/lib/libkiln.a build/lib/libkiln-format.a "build/lib/$shared"
ln -sf "$shared" "$root/lib/libkiln.so"
put share/kiln build_rules/kiln.mk build_rules/installed/game.mk
put share/kiln/annotations build_rules/annotations/kiln.lua
put share/man/man1 docs/kiln.1
install -D -m 644 build_rules/completion/kiln.bash "$root/share/bash-completion/completions/kiln"

# An earlier release's libraries would not fit these headers.
rm -rf "$root/share/kiln/data/gl" "$root/lib/kiln/linux" "$root/lib/kiln/windows" "$root/lib/kiln/web"
mkdir -p "$root/share/kiln/data" "$root/lib/kiln/static" "$root/lib/pkgconfig"
cp -r --no-preserve=mode build/shipped/gl "$root/share/kiln/data/"
cp -r --no-preserve=mode build/runtime/* "$root/lib/kiln/"

# describe NAME DESCRIPTION REQUIRES LIBS [CFLAGS [VARIABLE]]
describe() {
    cat >"$root/lib/pkgconfig/$1.pc" <<END
prefix=$(printf '%s' "$prefix" | sed 's/ /\\ /g')
includedir=\${prefix}/include
libdir=\${prefix}/lib
kiln_mk=\${prefix}/share/kiln/kiln.mk
${6:-}
Name: $1
Description: $2
Version: $version
Requires: $3
Cflags: -I\${includedir} ${5:-}
Libs: $4 -lm
END
}

# Given both in one folder, a linker takes the shared library.
ln -sf ../../libkiln.a "$root/lib/kiln/static/"
describe kiln "Draws baked Kiln assets with OpenGL" "sdl2 glew" "-L\${libdir}/kiln/static -lkiln"
describe kiln-shared "Draws baked Kiln assets with OpenGL" sdl2 "-L\${libdir} -Wl,-rpath,\${libdir} -lkiln"
describe kiln-format "Reads baked Kiln assets" "" "-L\${libdir} -lkiln-format"

# describe_for_mingw API DLL_FOLDER: a game links both alike, and ships the DLL that the variable `dll` names.
describe_for_mingw() {
    windows="\${libdir}/kiln/windows"
    rm -f "$root/lib/pkgconfig/kiln-windows-$1.pc"
    [ ! -d build/runtime/windows ] || describe "kiln-windows-$1" "Draws baked Kiln assets on Windows, from $1 data" "" \
        "-L$windows/lib -lkiln" "-I$windows/include -I$windows/include/SDL2 -DSDL_MAIN_HANDLED=" "dll=$windows/$2/kiln.dll"
}
describe_for_mingw d3d11 lib
describe_for_mingw gl lib/gl
