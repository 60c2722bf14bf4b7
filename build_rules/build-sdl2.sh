#!/bin/sh
# Builds a static SDL2 for games: all of it but the 2D renderer and Vulkan, since Kiln draws. The Linux one finds the
# window system and the sound server at run time.
# usage: build-sdl2.sh windows|linux ARCHIVE PREFIX
set -eu
system=$1 archive=$2 prefix=$(realpath -m "$3")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tar -xf "$archive" -C "$work" --strip-components=1
cd "$work"

unused="render video-vulkan video-dummy shared dependency-tracking"
if [ "$system" = windows ]; then
    unused="$unused video-opengles video-offscreen"
    set -- --host=x86_64-w64-mingw32 CC=x86_64-w64-mingw32-gcc
else
    unused="$unused video-kmsdrm libsamplerate ime ibus fcitx rpath jack esd arts nas sndio oss"
    set -- --with-pic
fi
for feature in $unused; do
    set -- "$@" "--disable-$feature"
done

# Only SDL's mixing and resampling take any of a game's time, and its software blitters are slow to optimise.
unset MAKEFLAGS CPPFLAGS LDFLAGS DESTDIR
cp -r include any-compiler
if ! {
    ./configure "$@" --prefix="$work/installed" CFLAGS=-O0 &&
        make -j"$(nproc)" --eval='build/SDL_audio%.lo build/SDL_mixer%lo: EXTRA_CFLAGS += -O2' install
} >log 2>&1; then
    tail -n 30 log >&2
    exit 1
fi

# The configuration that SDL comes with for Windows suits Visual C++ too.
[ "$system" != windows ] || cp any-compiler/SDL_config.h any-compiler/SDL_config_windows.h installed/include/SDL2/

# The library is what make looks for, so it comes last.
mkdir -p "$prefix/lib"
cp -r LICENSE.txt installed/include "$prefix/"
cp installed/lib/libSDL2.a "$prefix/lib/partial"
mv "$prefix/lib/partial" "$prefix/lib/libSDL2.a"
