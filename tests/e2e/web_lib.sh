# shellcheck shell=bash
# Runs sites in headless Chromium, through tests/web/browser.js. It needs `make web-programs npm-packages` first.

# browser_script FILE [ARGS...]: runs a Node script that can require("browser"). With - it is read from standard input.
browser_script() {
    NODE_PATH=$ROOT/tests/web:$ROOT/build/npm/node_modules node "$@"
}

# copy_site FOLDER: the game, the viewer and their pages, with no pack.
copy_site() {
    mkdir -p "$1/data"
    find "$ROOT/build/web" -maxdepth 1 -type f -exec cp -t "$1" {} +
}

# make_site CONTENT FOLDER [BUILD_OPTIONS...]: a site that has this content.
make_site() {
    copy_site "$2"
    kiln build "$1" -o "$2/data" --platform web --pack --quiet "${@:3}"
}

# web_screenshots SITE <LINES: each line is PNG game|view PACK [ARGS...], where PACK is a path below SITE.
web_screenshots() {
    browser_script "$ROOT/tests/web/screenshots.js" "$1"
}
