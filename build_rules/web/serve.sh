#!/bin/sh
# Serves a site to this machine alone, with a pack that is built again, and reloaded in the page, after each save.
# usage: [PORT=8000] serve.sh SITE KILN CONTENT
set -eu
site=$(realpath "$1") kiln=$2 content=$3 port=${PORT:-8000}

# The site itself stays fit to publish.
served=$site-live
rm -rf "$served/site"
mkdir -p "$served/site"
find "$site" -mindepth 1 -maxdepth 1 ! -name data ! -name '*.html' -exec ln -s {} "$served/site" ';'
for page in "$site"/*.html; do
    sed 's/<script src="kiln.js"/& data-live/' "$page" >"$served/site/${page##*/}"
done
ln -s ../data "$served/site/data"

# Mistakes in the content are what watching is for, so they do not end the run.
"$kiln" build "$content" -o "$served/data" --platform web --pack --draft || true
"$kiln" watch "$content" -o "$served/data" --platform web --pack &
watcher=$!
python3 -u -m http.server --bind 127.0.0.1 --directory "$served/site" "$port" 2>"$served/log" &
server=$!
trap 'kill "$watcher" "$server" 2>/dev/null || true' EXIT
trap 'exit 130' INT TERM HUP
if ! wait "$server"; then
    echo "error: cannot serve on port $port; PORT=N chooses another: $(tail -n 1 "$served/log")" >&2
    exit 1
fi
