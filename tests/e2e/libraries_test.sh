# shellcheck shell=bash
# The installed libraries in other people's builds.
# shellcheck source=installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"

EXAMPLES=$INSTALLED/share/doc/kiln/examples
DEMO=$INSTALLED/share/kiln/data/gl

# A game that is a shared object, and a program that only calls it.
write_plugin() {
    sed 's/^int main/int play/' "$EXAMPLES/minimal_game.c" >plugin.c
    write host.c 'int play(int, char **); int main(int count, char **arguments) { return play(count, arguments); }'
}

test_a_game_is_a_shared_object_through_pkg_config_with_either_library() {
    write_plugin
    local package
    for package in kiln kiln-shared; do
        # shellcheck disable=SC2046
        cc -shared -fPIC plugin.c -o libplugin.so $(pkg-config --cflags --libs $package) -Wl,--no-undefined,-z,text
        readelf --dynamic libplugin.so >>needed
        cc host.c ./libplugin.so -o host
        ./host "$DEMO" game.png
        expect_pyramid game.png
        rm game.png
    done
    expect_equal "$(grep -c 'NEEDED.*libkiln\.so\.' needed)" 1
}

test_pkg_config_links_a_game_for_windows_and_names_the_dll_of_each_api() {
    # shellcheck disable=SC2046
    x86_64-w64-mingw32-gcc "$EXAMPLES/minimal_game.c" -o game.exe $(pkg-config --cflags --libs kiln-windows-gl)
    cp "$(pkg-config --variable=dll kiln-windows-gl)" .
    start_wine
    wine game.exe "$DEMO" game.png
    expect_pyramid game.png
    cmp "$(pkg-config --variable=dll kiln-windows-d3d11)" "$ROOT/build/d3d11/kiln.dll"
}

test_the_cmake_package_links_each_library_and_bakes_assets() {
    write_plugin
    mkdir art
    cp -r "$ROOT/content/." art
    write CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.13)
project(user C)
find_package(kiln 1.0 REQUIRED)
find_package(kiln REQUIRED)
add_library(plugin SHARED plugin.c)
target_link_libraries(plugin PRIVATE kiln::engine)
add_executable(host host.c)
target_link_libraries(host plugin)
add_executable(shared "$EXAMPLES/minimal_game.c")
target_link_libraries(shared kiln::shared)
add_executable(read_blobs "$EXAMPLES/read_blobs.c")
target_link_libraries(read_blobs kiln::format)
kiln_add_assets(baked CONTENT art OUTPUT "my data" PACK FLAGS --warnings-as-errors)
END
    cmake -B out -G Ninja
    cmake --build out
    out/host 'out/my data/gl.pack' static.png
    expect_pyramid static.png
    out/shared 'out/my data/gl' shared.png
    expect_pyramid shared.png

    write art/materials/red.material.lua 'return { effect = "effects/opaque.effect", uniforms = { g_MatColor = { 0.25, 0.5, 1 } } }'
    cmake --build out
    expect_status 0 out/read_blobs 'out/my data/gl/materials/red.material.bin' 'out/my data/gl/meshes/cube.mesh.bin'
    expect_text stdout 'g_MatColor = 0.25 0.5 1'
}

test_a_cmake_project_with_an_sdl_of_its_own_gets_no_second_one() {
    write CMakeLists.txt "cmake_minimum_required(VERSION 3.13)
        project(user C)
        find_package(kiln REQUIRED)
        find_package(SDL2 REQUIRED)
        add_executable(game \"$EXAMPLES/minimal_game.c\")
        target_link_libraries(game kiln::engine)"
    cmake -B out -G Ninja
    cmake --build out
    nm out/game >symbols
    expect_text symbols 'U SDL_CreateWindow'
}

test_format_h_alone_reads_a_material_and_a_mesh_of_each_version() {
    copy_content
    write content/a.material 'return { effect = "effects/transparent.effect", uniforms = { g_MatColor = { 1, 0.5, 0 }, g_Alpha = 0.25 } }'
    write content/a.mesh 'return { vertices = { { 7, 8, 9 }, { 1, 0, 0 }, { 0, 1, 0 } }, indices = { 0, 1, 2 } }'
    kiln build --platform gl
    # Away from the other headers and libraries.
    mkdir -p alone/kiln
    cp "$INSTALLED/include/kiln/format.h" alone/kiln
    cc -std=c11 -Wall -Wextra -Werror "$EXAMPLES/read_blobs.c" -Ialone "$INSTALLED/lib/libkiln-format.a" -lm -o read_blobs
    local windows=$INSTALLED/lib/kiln/windows/lib program
    x86_64-w64-mingw32-gcc "$EXAMPLES/read_blobs.c" -Ialone -L"$windows" -lkiln-format -o read_blobs.exe
    cp "$windows/kiln-format.dll" .
    start_wine
    for program in ./read_blobs 'wine read_blobs.exe'; do
        # shellcheck disable=SC2086
        expect_status 0 $program build/data/gl/a.{material,mesh}.bin
        expect_text stdout 'effect effects/transparent.effect'
        expect_text stdout 'g_MatColor = 1 0.5 0'
        expect_text stdout 'g_Alpha = 0.25'
        expect_text stdout '1 triangles on 3 vertices'
        expect_text stdout 'the first at 7 8 9'
    done
    expect_status 0 ./read_blobs "$ROOT"/tests/fixtures/v1/data/gl/{materials/red.material,meshes/plane.mesh}.bin
    expect_text stdout '2 triangles'
    expect_status 1 ./read_blobs build/data/gl/a.{mesh,mesh}.bin
    expect_text stderr 'material'
}

test_every_installed_name_begins_with_kiln_and_the_headers_suit_c_and_cplusplus() {
    nm --extern-only --defined-only "$INSTALLED"/lib/libkiln{.a,-format.a} | awk 'NF == 3 { print $3 }' >symbols
    sort symbols | uniq -d | expect_nothing
    nm --dynamic --defined-only "$INSTALLED/lib/libkiln.so" | awk '{ print $3 }' >>symbols
    expect_text symbols kiln_mesh_parse
    sed '/^kiln_/d' symbols | expect_nothing

    grep -h '^#include <' "$INSTALLED"/include/kiln/*.h >system.c
    write both.c $'#include <kiln/format.h>\n#include <kiln/kiln.h>'
    local name
    for name in system both; do
        {
            clang -I"$INSTALLED/include" -fsyntax-only -Xclang -ast-dump=json -x c - <$name.c |
                jq -r '.inner[] | select(.isImplicit | not) | (., (select(.kind == "EnumDecl") | .inner[])) | .name // empty'
            clang -I"$INSTALLED/include" -dM -E $name.c | awk '{ print $2 }'
        } | sort -u >$name.names
    done
    expect_text both.names KILN_KIND_MESH
    comm -13 system.names both.names | sed '/^kiln_\|^KILN_\|^SDL_Window$/d' | expect_nothing
    cc -std=c11 -pedantic -Wall -Wextra -Werror -I"$INSTALLED/include" -fsyntax-only both.c
    c++ -Wall -Werror -I"$INSTALLED/include" -fsyntax-only -x c++ both.c
}
