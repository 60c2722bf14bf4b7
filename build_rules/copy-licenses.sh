#!/bin/sh
# Copies the licence of each library whose code is inside the programs, as Debian gives it.
# usage: copy-licenses.sh linux|windows|web|linux-builder|windows-builder FOLDER
set -eu

everywhere="cglm:libcglm-dev stb:libstb-dev xxHash:libxxhash-dev"
case $1 in
linux-builder)
    libraries="$everywhere utfcpp:libutfcpp-dev"
    # Where the system has no glslang, the pinned one brings its own licence.
    [ ! -d /usr/share/doc/glslang-dev ] || libraries="$libraries glslang:glslang-dev SPIRV-Tools:spirv-tools"
    ;;
windows-builder) libraries="$everywhere zlib:libz-mingw-w64-dev utfcpp:libutfcpp-dev GCC:g++-mingw-w64-x86-64-posix" ;;
linux) libraries="$everywhere SDL2:libsdl2-dev GLEW:libglew-dev" ;;
windows) libraries="$everywhere SDL2:libsdl2-dev MinGW-w64:mingw-w64-common" ;;
web) libraries="$everywhere SDL2:libsdl2-dev Emscripten:emscripten" ;;
esac

for library in $libraries; do
    install -D -m 644 "/usr/share/doc/${library#*:}/copyright" "$2/${library%:*}.txt"
done
