# shellcheck shell=bash
# The downloads, `make install` and the Debian package, used as a stranger would: away from the checkout.
# Needs `make downloads debian-package` first.
# shellcheck source=engine_lib.sh
. "$ROOT/tests/e2e/engine_lib.sh"

AWKWARD_FOLDER="$PWD/Mes téléchargements 日本"
VERSION=$(sed -n 's/^VERSION := //p' "$ROOT/Makefile")
PACKAGE=$ROOT/build/dist/kiln_${VERSION}_$(dpkg --print-architecture).deb

# unpack windows-d3d11.zip|windows-gl.zip|linux-gl.tar.gz: sets DOWNLOAD to its folder.
unpack() {
    local archive=$ROOT/build/dist/kiln-$VERSION-$1
    mkdir "$AWKWARD_FOLDER"
    case $1 in
    *.zip) unzip -q "$archive" -d "$AWKWARD_FOLDER" ;;
    *) tar -xf "$archive" -C "$AWKWARD_FOLDER" ;;
    esac
    DOWNLOAD=$AWKWARD_FOLDER/kiln-$VERSION-${1%%.*}
}

# expect_demo PNG: it is the 320x180 picture that the checkout's own game draws.
expect_demo() {
    "$ROOT/build/bin/kiln-game" "$ROOT/build/shipped/gl" --size 320x180 --screenshot expected.png
    pixels compare "$1" expected.png 2 99.5
}

expect_licenses() {
    local name
    for name in "${@:2}"; do
        grep -qi copyright "$1/$name.txt"
    done
}

# use_installation PREFIX: everything that a new user does first.
use_installation() {
    local file
    for file in kiln/kiln.mk kiln/annotations/kiln.lua bash-completion/completions/kiln doc/kiln/install.md; do
        [ -s "$1/share/$file" ] || fail "share/$file is missing"
    done
    grep -oh ']([^)#]*' "$1"/share/doc/kiln/*.md | cut -c 3- | grep -v : | while read -r file; do
        [ -e "$1/share/doc/kiln/$file" ] || fail "the manual links to $file, which is not installed"
    done
    compgen -G "$1/share/man/man1/kiln.1*"
    nm --extern-only --defined-only "$1/lib/libkiln.a" | awk 'NF == 3 && $3 !~ /^kiln_/' | expect_nothing

    PATH=$1/bin:$ROOT/build/tests/bin:/usr/bin:/bin
    kiln-game --size 320x180 --screenshot demo.png
    expect_demo demo.png

    kiln init project
    cd project || exit
    kiln build
    kiln preview content/scenes/main.scene.lua --size 320x180 -o preview.png
    expect_demo preview.png
    kiln-game --size 320x180 --screenshot game.png
    expect_demo game.png

    export PKG_CONFIG_PATH=$1/lib/pkgconfig
    # shellcheck disable=SC2046
    cc "$1/share/doc/kiln/examples/minimal_game.c" -o game $(pkg-config --cflags --libs kiln)
    ./game build/data/gl example.png
    expect_pyramid example.png
}

test_the_windows_download_runs_from_an_awkward_folder() {
    unpack windows-d3d11.zip
    start_wine
    wine "$DOWNLOAD/kiln-game.exe" --size 320x180 --screenshot "$AWKWARD_FOLDER/écran 1.png"
    expect_demo "$AWKWARD_FOLDER/écran 1.png"
    wine "$DOWNLOAD/kiln-view.exe" "Z:${DOWNLOAD//\//\\}\\data\\d3d11.pack" --size 64x64 --screenshot view.png
    [ -s view.png ]
    expect_licenses "$DOWNLOAD/licenses" SDL2 cglm stb xxHash MinGW-w64
}

test_the_opengl_download_for_windows_plays_and_previews_and_has_both_libraries() {
    unpack windows-gl.zip
    start_wine
    wine "$DOWNLOAD/kiln-game.exe" --size 320x180 --screenshot game.png
    expect_demo game.png
    write content/ball.mesh "return { shape = 'sphere' }"
    wine "$DOWNLOAD/kiln.exe" preview content/ball.mesh --size 64x48 -o windows.png
    kiln preview content/ball.mesh --size 64x48 -o linux.png
    pixels compare windows.png linux.png 2 99
    wine "$DOWNLOAD/kiln.exe" preview content --web site
    test -s site/view.wasm
    cmp "$DOWNLOAD/lib/kiln.dll" "$ROOT/build/gl-windows/kiln.dll"
    cmp "$DOWNLOAD/lib/d3d11/kiln.dll" "$ROOT/build/d3d11/kiln.dll"
    expect_licenses "$DOWNLOAD/licenses" glew SDL2
}

test_the_windows_download_refuses_gl_data_and_names_both_platforms() {
    unpack windows-d3d11.zip
    start_wine
    cp -r "$ROOT/build/shipped/gl" folder
    cp "$ROOT/build/shipped/gl.pack" other.pack
    local data
    for data in folder other.pack; do
        expect_status 1 wine "$DOWNLOAD/kiln-game.exe" "$data" --screenshot game.png
        grep -w gl stderr | grep -w d3d11 || fail "the message does not name both: $(cat stderr)"
    done
}

test_a_game_links_with_the_windows_downloads_library_and_draws() {
    unpack windows-d3d11.zip
    start_wine
    x86_64-w64-mingw32-gcc "$ROOT/docs/examples/minimal_game.c" -o game.exe -I"$DOWNLOAD/include" -L"$DOWNLOAD/lib" -lkiln
    cp "$DOWNLOAD/lib/kiln.dll" "$DOWNLOAD/data/d3d11.pack" .
    wine game.exe d3d11.pack example.png
    expect_pyramid example.png

    write CMakeLists.txt "cmake_minimum_required(VERSION 3.19)
        project(user C)
        find_package(kiln REQUIRED)
        add_executable(other \"$ROOT/docs/examples/minimal_game.c\")
        target_link_libraries(other kiln::engine)"
    cmake -B . -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_PREFIX_PATH="$DOWNLOAD"
    cmake --build .
    wine other.exe d3d11.pack other.png
    expect_pyramid other.png
}

# windows LINE: runs it in Windows' own shell, which is all that knows the kit's folder.
windows() {
    WINEPATH="Z:${DOWNLOAD//\//\\}" wine cmd /c "$1"
}

test_the_windows_kit_alone_goes_from_init_to_an_edit_in_the_running_game() {
    unpack windows-d3d11.zip
    start_wine
    expect_licenses "$DOWNLOAD/licenses" lua glslang assimp draco meshoptimizer unistring zlib
    ls "$DOWNLOAD"/{manual/tutorial.md,lib/kiln.lib,lib/cmake/kiln/kiln-config.cmake,include/kiln/format.h}
    windows 'kiln init project'
    cd project || exit
    write "$TMPDIR/paint.bat" <<'END'
@echo return { effect = 'kiln/standard.effect', options = { UNLIT = true }, uniforms = { g_MatColor = '#%1' } } >content\materials\red.material.lua
END
    windows "Z:$TMPDIR/paint.bat ff00ff"
    start windows 'kiln watch --platform d3d11' >watch.log 2>&1
    eventually grep -q watching watch.log
    start windows 'kiln-game --size 320x180'
    APP_PID=$!
    eventually find_window
    eventually located 255 0 255 'COUNT > 200'
    windows "Z:$TMPDIR/paint.bat 00ffff"
    eventually located 0 255 255 'COUNT > 200'
}

test_the_linux_download_runs_with_neither_sdl_nor_glew_installed() {
    unpack linux-gl.tar.gz
    readelf --dynamic "$DOWNLOAD"/kiln-{game,view} | grep NEEDED >needed
    sed -E '/\[(libc|libm|libGL|ld-linux[^.]*)\.so/d' needed | expect_nothing
    "$DOWNLOAD/kiln-game" --size 320x180 --screenshot game.png
    expect_demo game.png
    start_display
    "$DOWNLOAD/kiln-view" --size 64x64 --screenshot view.png
    start "$DOWNLOAD/kiln-game" --size 320x180
    APP_PID=$!
    eventually find_window
    eventually window_shows expected.png
    expect_licenses "$DOWNLOAD/licenses" SDL2 GLEW cglm stb xxHash
}

test_the_linux_kit_builds_previews_and_ships_with_its_own_libraries() {
    unpack linux-gl.tar.gz
    ldd "$DOWNLOAD/kiln" >libraries
    expect_text libraries "$DOWNLOAD/lib/kiln/builder/"
    grep -vF "$DOWNLOAD/" libraries | sed -E '/linux-vdso|ld-linux|lib[cm]\.so/d' | expect_nothing
    expect_licenses "$DOWNLOAD/licenses" glslang 'libstdc++6'
    test -s "$DOWNLOAD/manual/tutorial.md"

    PATH=$DOWNLOAD:$ROOT/build/tests/bin:/usr/bin:/bin
    kiln init project
    cd project || exit
    kiln preview content/scenes/main.scene.lua --size 320x180 -o preview.png
    expect_demo preview.png
    kiln preview content/meshes --web site
    test -s site/view.wasm -a -s "$DOWNLOAD/lib/kiln/web/lib/libkiln.a"
    make dist-linux dist-windows CFLAGS=-O0
    test -s build/dist/game-windows.zip
    tar -xf build/dist/game-linux.tar.gz
    game-linux/game --screenshot game.png
    kiln-game game-linux/data/gl.pack --screenshot expected.png
    pixels compare game.png expected.png 0 100
}

test_an_installation_from_a_clone_works_once_the_clone_is_gone() {
    # A repository of the working tree, so that edits are tested before they are committed.
    git init -q --bare origin
    git --git-dir=origin --work-tree="$ROOT" add --all
    git --git-dir=origin --work-tree="$ROOT" -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm test
    git clone -q "file://$PWD/origin" clone
    ln -s "$THIRD_PARTY" third_party

    # Compiling again would take a minute. The package's test sees that no object holds the checkout's path.
    mkdir -p clone/build/obj
    cp -r "$ROOT"/build/obj/{libraries,release} clone/build/obj
    cp -r "$ROOT/build/cache" clone/build
    make -C clone install PREFIX="$PWD/prefix" DESTDIR="$PWD/staged" THIRD_PARTY=../third_party NO_INSTALL=1 NO_WEB=1
    [ ! -e prefix ] || fail "make install wrote outside DESTDIR"
    mv "staged$PWD/prefix" .
    rm -rf origin clone staged third_party
    expect_status 1 prefix/bin/kiln preview "$ROOT/content/meshes" --web site
    expect_text stderr 'this Kiln has no viewer for browsers'
    use_installation "$PWD/prefix"
}

test_the_debian_package_works_and_apt_can_meet_its_dependencies() {
    apt-get --simulate --reinstall install "$PACKAGE" >plan
    expect_text plan "Inst kiln "
    dpkg-deb --contents "$PACKAGE" | sed '/ root.root /d' | expect_nothing

    # Unpacked and not installed, which would change this machine.
    dpkg-deb --extract "$PACKAGE" root
    printf '%s\n' "$ROOT"/{build,content,engine,tools} >checkout
    expect_status 1 grep -lFf checkout root/usr/bin/* root/usr/lib/libkiln*
    expect_licenses root/usr/share/doc/kiln/licenses glslang SPIRV-Tools
    root/usr/bin/kiln preview "$ROOT/content/meshes" --web site
    test -s site/view.wasm
    expect_text root/usr/lib/pkgconfig/kiln.pc prefix=/usr
    sed -i "s|^prefix=|&$PWD/root|" root/usr/lib/pkgconfig/kiln.pc
    use_installation "$PWD/root/usr"
}
