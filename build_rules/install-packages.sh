#!/bin/sh
# Installs whichever packages of the given groups of packages.txt are missing.
# usage: [NO_INSTALL=1] install-packages.sh GROUP...
#
# Where it may not or cannot install, it says what is needed and lets the build try: the libraries may be there under
# other names. A package that this system's apt does not have is named once, and then left to the pinned libraries.
set -eu

wanted=$(for group in "$@"; do
    sed -n "s/^$group  *//p" "$(dirname "$0")/packages.txt"
done | tr ' ' '\n' | sort -u)

# list TITLE PACKAGES
list() {
    echo "$1"
    echo "$2" | xargs | fold -s -w 100 | sed 's/^/    /; s/ $//'
}

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    list "There is no apt here. This target needs your system's equivalents of these Debian packages:" "$wanted"
    exit 0
fi

# A name that another package provides counts too. Node's own package provides npm, and conflicts with Debian's.
# shellcheck disable=SC2016
installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package},${Provides}\n' |
    sed -n 's/ ([^)]*)//g; s/^installed //p' | tr -s ', ' '\n')
unavailable=$(dirname "$0")/../build/unavailable-packages
missing=$(echo "$wanted" | grep -vxF -e "$installed" -e "$(cat "$unavailable" 2>/dev/null)" || true)
[ -n "$missing" ] || exit 0
list "These packages are missing:" "$missing"

if [ -n "${NO_INSTALL:-}" ]; then
    echo "NO_INSTALL is set, so the build goes on without them."
    exit 0
fi

as_root=
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "error: there is no sudo here. As root, run: apt-get install $(echo "$missing" | xargs)" >&2
        exit 1
    fi
    as_root=sudo
fi

apt_get() {
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "$@"
}

echo "Installing them with ${as_root:+sudo }apt-get. NO_INSTALL=1 turns this off."
# One broken source among the user's fails the update, though Debian's own lists have arrived.
if apt_get update; then
    known=$(apt-cache pkgnames | grep -xF "$missing" || true)
    absent=$(echo "$missing" | grep -vxF "$known" || true)
else
    absent=
    echo "warning: apt-get update failed; trying with the lists at hand" >&2
fi
if [ -n "$absent" ]; then
    list "This system has no such packages, so the build goes on without them:" "$absent"
    mkdir -p "$(dirname "$unavailable")"
    echo "$absent" >>"$unavailable"
    missing=$(echo "$missing" | grep -vxF "$absent") || exit 0
fi
# shellcheck disable=SC2086
if ! apt_get install --yes --no-install-recommends $missing >/dev/null; then
    echo "error: apt-get could not install the packages above" >&2
    exit 1
fi
