# shellcheck shell=bash
# Runs kiln-game and kiln-view on a BACKEND: gl, d3d11, dxvk or gl-windows. A DATA_ROOT holds gl/ and d3d11/, or packs.
# d3d11 is Wine's own Direct3D, and needs `make d3d11-programs wine-prefix` first. dxvk is the same programs and data
# on DXVK, and needs `make dxvk` too. gl-windows also runs under Wine, and needs `make gl-windows-programs`.

# platform_of BACKEND: whose data it takes.
platform_of() {
    local system=${1/dxvk/d3d11}
    echo "${system%-windows}"
}

# For a test that draws many shaders once each: Mesa then spends less on compiling them than it would save.
favour_compiling_over_drawing() {
    export GALLIVM_PERF=nopt
}

# start_display: a private X server for the rest of the test, in DISPLAY. Calling it again changes nothing.
start_display() {
    [ -z "${DISPLAY:-}" ] || return 0
    local number_file
    number_file=$(mktemp)
    start Xvfb -displayfd 3 -screen 0 1400x900x24 -nolisten tcp -noreset 3>"$number_file" >/dev/null 2>&1
    eventually test -s "$number_file"
    DISPLAY=:$(cat "$number_file")
    export DISPLAY
    rm "$number_file"
}

has_window_manager() {
    xdotool get_num_desktops >/dev/null 2>&1
}

# start_window_manager: start_display, for a test that changes a window's size. It is the window manager that makes one
# fill the screen, and Wine 10 passes no new size on without it. Calling it again changes nothing.
start_window_manager() {
    start_display
    has_window_manager || start openbox --sm-disable >/dev/null 2>&1
    eventually has_window_manager
}

# start_wine: makes `wine` work for the rest of the test. A prefix keeps to one display, so each test has its own: the
# settings of the common one, and a link to its 700 MB of files.
start_wine() {
    [ -z "${WINE_STARTED:-}" ] || return 0
    local common=${THIRD_PARTY:-$ROOT/build/third_party}/wine
    [ -f "$common/ready" ] || fail "$common is missing: run 'make wine-prefix'"
    start_display
    # shellcheck source=../../build_rules/wine-environment.sh
    . "$ROOT/build_rules/wine-environment.sh"
    WINEPREFIX=$(mktemp -d -p "$TMPDIR")
    export WINEPREFIX
    cp -a "$common"/{*.reg,.update-timestamp,dosdevices} "$WINEPREFIX"
    # Xvfb has no video modes to give, and DXVK opens no window if it is offered an empty list.
    printf '%s\n' '' '[Software\\Wine\\X11 Driver]' '"UseXRandR"="N"' '"UseXVidMode"="N"' >>"$WINEPREFIX/user.reg"
    ln -s "$(realpath "$common/drive_c")" "$WINEPREFIX"
    # Booting only starts services that no test needs, and takes seconds.
    WINEDLLOVERRIDES+=';wineboot.exe=d'
    # Direct3D's own thread for commands has the program spin while each frame is drawn in software.
    export WINE_D3D_CONFIG=csmt=0
    # Some containers forbid this.
    if setarch --addr-no-randomize true 2>/dev/null; then
        SYSTEM_WINE=$(command -v wine)
        export SYSTEM_WINE PATH=$ROOT/tests/support/unrandomised:$PATH
    fi
    WINE_STARTED=1
}

# wine_command BACKEND EXE: sets APP_COMMAND to what runs a Windows program on that back end.
wine_command() {
    start_wine
    APP_COMMAND=(wine "$2")
    [ "$1" = dxvk ] || return 0
    local dxvk=${THIRD_PARTY:-$ROOT/build/third_party}/dxvk folder
    [ -f "$dxvk/d3d11.dll" ] || fail "$dxvk is missing: run 'make dxvk'"
    # Only a DLL beside the program comes before the system's.
    folder=$(mktemp -d -p "$TMPDIR")
    ln -s "$dxvk"/*.dll "$ROOT/build/d3d11/kiln.dll" "$(realpath "$2")" "$folder"
    APP_COMMAND=(env "WINEDLLOVERRIDES=$WINEDLLOVERRIDES;d3d11,dxgi=n" "DXVK_LOG_LEVEL=${DXVK_LOG_LEVEL:-none}"
        DXVK_LOG_PATH=none DXVK_STATE_CACHE=disable wine "$folder/$(basename "$2")")
}

# app_command BACKEND game|view DATA_ROOT: sets APP_COMMAND to the program and its data.
app_command() {
    local data
    data=$3/$(platform_of "$1")
    [ -d "$data" ] || [ ! -f "$data.pack" ] || data=$data.pack
    if [ "$1" = gl ]; then
        APP_COMMAND=("kiln-$2" "$data")
    else
        wine_command "$1" "$ROOT/build/${1/dxvk/d3d11}/kiln-$2.exe"
        APP_COMMAND+=("$data")
    fi
}

# run_app BACKEND game|view DATA_ROOT [ARGS...]: runs it to its end.
run_app() {
    app_command "$1" "$2" "$3"
    "${APP_COMMAND[@]}" "${@:4}"
}

# screenshot BACKEND game|view DATA_ROOT PNG [ARGS...]
screenshot() {
    run_app "$1" "$2" "$3" --screenshot "$4" "${@:5}"
}

find_window() {
    kill -0 "$APP_PID" 2>/dev/null || fail "the program ended before it opened a window"
    WINDOW=$(xdotool search --onlyvisible --name 'kiln' 2>/dev/null | tail -n 1) && [ -n "$WINDOW" ]
}

# start_app BACKEND game|view DATA_ROOT [ARGS...]: opens it with the keyboard's focus, and sets APP_PID and WINDOW.
# The first frame may not be there yet.
start_app() {
    start_display
    app_command "$1" "$2" "$3"
    start "${APP_COMMAND[@]}" "${@:4}"
    APP_PID=$!
    eventually find_window
    eventually xdotool windowfocus --sync "$WINDOW"
}

# capture PNG: what WINDOW shows now.
capture() {
    grab_window "$WINDOW" "$1"
}

# window_shows PNG: for use with `eventually`.
window_shows() {
    capture window.png && pixels compare window.png "$1" 2 99.5
}
