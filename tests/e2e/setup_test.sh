# shellcheck shell=bash
# The package set-up, on a PATH where apt, dpkg, sudo and id are stand-ins that write to the file `calls`.

# mock NAME BODY
mock() {
    write "bin/$1" "#!/bin/sh"$'\n'"$2"
    chmod +x "bin/$1"
}

# fake_system USER_ID [ABSENT_PACKAGE...]: every other package is installed.
fake_system() {
    local tool
    mkdir bin
    for tool in cat dirname env mkdir fold grep sed sort tr xargs echo cut; do
        ln -s "$(type -P "$tool")" bin/
    done
    sed '/^#/d; s/^[a-z0-9]* *//' "$ROOT/build_rules/packages.txt" | tr ' ' '\n' | sed 's/^/installed /' >status
    for tool in "${@:2}"; do
        sed -i "s/^installed $tool\$/config-files $tool/" status
    done
    mkdir build_rules
    cp "$ROOT"/build_rules/{install-packages.sh,packages.txt} build_rules/
    touch calls
    mock id "echo $1"
    mock dpkg-query "cat '$PWD/status'"
    mock apt-get "echo \"apt-get \$*\" >>'$PWD/calls'"
    mock apt-cache "cut -d ' ' -f 2 '$PWD/status'"
    mock sudo "echo sudo >>'$PWD/calls'; exec \"\$@\""
    unset NO_INSTALL
}

set_up() {
    PATH=$PWD/bin build_rules/install-packages.sh "$@"
}

test_nothing_is_said_or_installed_when_all_is_there() {
    fake_system 0
    expect_status 0 set_up build run test
    cat stdout stderr calls | expect_nothing
}

test_a_package_that_another_provides_is_not_installed() {
    fake_system 0 npm
    echo 'installed other-node,nodejs-dev (= 20), npm' >>status
    expect_status 0 set_up node
    cat stdout stderr calls | expect_nothing
}

test_only_the_missing_packages_of_the_named_groups_are_installed() {
    fake_system 0 xz-utils libegl1 wine
    expect_status 0 set_up build run
    expect_text stdout "    libegl1 xz-utils"
    expect_equal "$(sed -n 's/.*--no-install-recommends //p' calls)" "libegl1 xz-utils"
    expect_text calls update
    expect_no_text calls sudo
}

test_another_user_than_root_installs_through_sudo() {
    fake_system 1000 xz-utils
    expect_status 0 set_up build
    expect_equal "$(cut -d ' ' -f 1 calls | xargs)" "sudo apt-get sudo apt-get"
}

test_without_sudo_the_command_for_root_is_given() {
    fake_system 1000 xz-utils perl
    rm bin/sudo
    expect_status 1 set_up build
    expect_text stderr "As root, run: apt-get install perl xz-utils"
    expect_no_text calls apt-get
}

test_no_install_names_the_packages_and_leaves_apt_alone() {
    fake_system 0 xz-utils
    NO_INSTALL=1 expect_status 0 set_up build
    expect_text stdout "    xz-utils"
    expect_no_text calls apt-get
}

test_without_apt_all_that_is_needed_is_listed() {
    fake_system 0
    rm bin/apt-get bin/dpkg-query
    expect_status 0 set_up build
    expect_text stdout "no apt"
    expect_text stdout libsdl2-dev
    expect_no_text stdout wine
}

test_a_failed_update_goes_on_and_a_failed_install_stops() {
    fake_system 0 xz-utils
    mock apt-get 'case "$*" in *update) exit 100 ;; esac'
    expect_status 0 set_up build
    mock apt-get 'exit 100'
    expect_status 1 set_up build
    expect_text stderr "error: apt-get could not install"
}

test_installing_kiln_goes_on_where_emscripten_cannot_be_installed() {
    fake_system 0 emscripten
    mock apt-get 'exit 100'
    PATH=$PWD/bin:$PATH expect_status 0 make -C "$ROOT" install MAKE=echo NO_WEB=
    expect_text stdout "    emscripten"
    expect_text stdout install-files
}

test_a_package_that_the_system_lacks_is_named_once_and_the_rest_are_installed() {
    fake_system 0 xz-utils glslang-dev
    mock apt-cache "echo xz-utils"
    expect_status 0 set_up build
    expect_text stdout "no such packages"
    expect_equal "$(sed -n 's/.*--no-install-recommends //p' calls)" xz-utils
    sed -i 's/^config-files xz-utils/installed xz-utils/' status
    expect_status 0 set_up build
    cat stdout stderr | expect_nothing
}

# library_plan [VARIABLE...]: which libraries would be used, then the commands that would link `kiln`.
library_plan() {
    make -s -C "$ROOT" libraries "$@" >plan
    make -s -C "$ROOT" --dry-run --what-if=tools/cli/main.c build/bin/kiln THIRD_PARTY="$PWD/third_party" "$@" >>plan
}

test_a_library_that_is_missing_or_of_another_version_is_built_from_its_pinned_archive() {
    write packages/draco.pc $'Name: Draco\nDescription: Draco\nVersion: 1.5.6'
    write packages/assimp.pc $'Name: assimp\nDescription: assimp\nVersion: 6.0.2'
    write headers/glslang/build_info.h "$(printf '#define GLSLANG_VERSION_%s\n' 'MAJOR 14' 'MINOR 0' 'PATCH 0')"
    export PKG_CONFIG_LIBDIR=$PWD/packages
    library_plan CPPFLAGS="-I$PWD/headers"
    expect_text plan draco-1.5.6
    expect_text plan -ldraco
    for library in assimp glslang spirv_cross; do
        expect_text plan "$library-pinned"
        grep -q -- "-o build/bin/kiln .*third_party/$library-[0-9]*/linux.a" plan || fail "$library is not linked"
    done
    expect_no_text plan -lassimp
    library_plan PINNED=draco
    expect_text plan draco-pinned
    expect_no_text plan -ldraco
}

test_make_run_asks_for_neither_mingw_nor_wine_and_make_test_for_both() {
    local target groups
    fake_system 0 wine gcc-mingw-w64-x86-64-win32
    for target in run test; do
        groups=$(make -C "$ROOT" --dry-run MAKE=: "$target" | sed -n 's/.*install-packages.sh //p')
        [ -n "$groups" ] || fail "make $target sets nothing up"
        # shellcheck disable=SC2086
        set_up $groups >"$target"
    done
    expect_nothing <run
    expect_text test "gcc-mingw-w64-x86-64-win32 wine"
}
