#!/bin/sh
# Starts the demo from the checkout, or saves a picture of it where there is no display.
# usage: play.sh [--watch] gl|d3d11 [GAME_OPTIONS...]
set -eu

has_display() {
    [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]
}

# The showcase is built only when it is asked for. Its bake is cached for the other builds that hold it.
case "$*" in
*scenes/showcase.scene*) content=docs/examples/showcase/content data=build/showcase cache=--cache=build/cache ;;
*) content=content data=build/data cache= ;;
esac

if [ "$1" = --watch ]; then
    shift
    if ! has_display; then
        echo "error: there is no display to show your edits on; 'make run' saves a picture instead" >&2
        exit 1
    fi
    # The game needs data to start on. Mistakes in it are what watching is for, so they do not end the run.
    build/bin/kiln build "$content" -o "$data" ${cache:+"$cache"} --draft || true
    build/bin/kiln watch "$content" -o "$data" ${cache:+"$cache"} &
    watcher=$!
    trap 'kill "$watcher" 2>/dev/null || true' EXIT
    trap 'exit 130' INT TERM HUP
elif [ "$content" != content ]; then
    build/bin/kiln build "$content" -o "$data" "$cache"
fi

platform=$1
shift
if [ "$platform" = gl ]; then
    picture=build/screenshot.png
    set -- build/bin/kiln-game "$data/gl" "$@"
else
    # shellcheck source=wine-environment.sh
    . "$(dirname "$0")/wine-environment.sh"
    picture=build/screenshot-d3d11.png
    set -- wine build/d3d11/kiln-game.exe "$data/d3d11" "$@"
    # Wine's Direct3D needs an X server even for a picture.
    [ -n "${DISPLAY:-}" ] || set -- xvfb-run --auto-servernum "$@"
fi

if has_display; then
    "$@"
else
    "$@" --screenshot "$picture"
    echo "There is no display, so here is a picture of the game: $PWD/$picture"
fi
