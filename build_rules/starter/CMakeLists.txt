# cmake -B build && cmake --build build
# For browsers, `emcmake cmake -B build` makes that folder a site.
# On Windows, -DKILN_WINDOWS_API=gl or d3d11 chooses what the game draws with.
cmake_minimum_required(VERSION 3.19)
project(game C)

# CMake finds it if `kiln` is on the PATH; else give its folder in CMAKE_PREFIX_PATH. Emscripten would look only in
# its own folders.
find_package(kiln REQUIRED NO_CMAKE_FIND_ROOT_PATH)
kiln_add_game(game main.c CONTENT content)
