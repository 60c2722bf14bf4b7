# Kiln for CMake: find_package(kiln REQUIRED). Every path is found from this file's own, so the installation can move.
#
#   kiln::engine    the engine with SDL 2: static with OpenGL, or WebGL 2, or on Windows kiln.dll
#   kiln::shared    the same as a shared library
#   kiln::format    the blob readers of kiln/format.h alone
#   kiln::kiln      the builder
#
# On Windows, KILN_WINDOWS_API chooses d3d11 or gl. The default is d3d11, or gl with the OpenGL kit.
# On Linux, kiln::engine takes the SDL of the target SDL2::SDL2 if there is one. Otherwise it takes the static one that
# came with Kiln, and the game then runs where SDL is not installed.
cmake_policy(PUSH)
cmake_policy(VERSION 3.19)

# kiln_add_assets(NAME [CONTENT DIR] [OUTPUT DIR] [PLATFORM gl|d3d11|web|all] [PACK] [FLAGS FLAG...])
#
# A target that runs `kiln build`, which itself finds what has changed. By default it bakes content/ of the source
# folder into data/ of the binary folder, for the platform that kiln::engine takes.
function(kiln_add_assets name)
    _kiln_builder_arguments(arguments ${ARGN})
    add_custom_target(${name} ALL COMMAND kiln::kiln build ${arguments} VERBATIM)
endfunction()

# Sets `result` to what `kiln build` and `kiln watch` take for the options of kiln_add_assets.
function(_kiln_builder_arguments result)
    cmake_parse_arguments(PARSE_ARGV 1 given "PACK" "CONTENT;OUTPUT;PLATFORM" "FLAGS")
    if(given_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "kiln_add_assets does not take '${given_UNPARSED_ARGUMENTS}'")
    endif()
    if(NOT DEFINED given_CONTENT)
        set(given_CONTENT content)
    endif()
    get_filename_component(content "${given_CONTENT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_SOURCE_DIR}")
    if(NOT DEFINED given_OUTPUT)
        set(given_OUTPUT data)
    endif()
    if(NOT DEFINED given_PLATFORM)
        get_target_property(given_PLATFORM kiln::engine KILN_PLATFORM)
    endif()
    if(given_PACK)
        list(APPEND given_FLAGS --pack)
    endif()
    if(CMAKE_GENERATOR MATCHES "Visual Studio")
        list(PREPEND given_FLAGS --diagnostics msvc)
    endif()
    set(${result} "${content}" -o "${given_OUTPUT}" --platform ${given_PLATFORM} ${given_FLAGS} PARENT_SCOPE)
endfunction()

# kiln_add_game(NAME SOURCE... [CONTENT DIR] [PACK] [FLAGS FLAG...])
#
# A program with all that it needs beside it: its data, where kiln_find_data looks, and on Windows kiln.dll. There it
# opens no console, and its arguments are UTF-8. Under Emscripten it has a page, index.html, and the licences.
# The target NAME-watch bakes each edit until it is stopped.
function(kiln_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 given "PACK" "CONTENT" "FLAGS")
    add_executable(${name} WIN32 ${given_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE kiln::engine)
    set(options ${ARGN})
    list(REMOVE_ITEM options ${given_UNPARSED_ARGUMENTS})
    list(PREPEND options OUTPUT "$<TARGET_FILE_DIR:${name}>/data")
    if(EMSCRIPTEN)
        list(APPEND options FLAGS --compress)
        _kiln_add_page(${name})
    endif()
    kiln_add_assets(${name}-assets ${options})
    _kiln_builder_arguments(arguments ${options})
    add_custom_target(${name}-watch COMMAND kiln::kiln watch ${arguments} USES_TERMINAL VERBATIM)
    add_dependencies(${name} ${name}-assets)
    if(WIN32)
        get_target_property(library kiln::engine IMPORTED_LOCATION)
        get_target_property(folder kiln::engine IMPORTED_IMPLIB)
        get_filename_component(folder "${folder}" DIRECTORY)
        if(MSVC)
            target_sources(${name} PRIVATE "${folder}/game.manifest")
            target_link_options(${name} PRIVATE /ENTRY:mainCRTStartup)
        else()
            target_sources(${name} PRIVATE "${folder}/manifest.o")
        endif()
        # With the assets, since another API changes both and does not link the program again.
        add_custom_command(TARGET ${name}-assets POST_BUILD
            COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${library}" "$<TARGET_FILE_DIR:${name}>" VERBATIM)
    endif()
endfunction()

function(_kiln_add_page name)
    if(CMAKE_CURRENT_BINARY_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
        message(FATAL_ERROR "A build for browsers writes index.html, so give it a folder of its own: emcmake cmake -B web")
    endif()
    get_target_property(library kiln::engine IMPORTED_LOCATION)
    get_filename_component(runtime "${library}/../.." ABSOLUTE)
    set(site "$<TARGET_FILE_DIR:${name}>")
    file(READ "${runtime}/site/index.html" page)
    string(REPLACE "\"game" "\"$<TARGET_FILE_BASE_NAME:${name}>" page "${page}")
    file(GENERATE OUTPUT "${site}/index.html" CONTENT "${page}")
    add_custom_command(TARGET ${name} POST_BUILD
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${runtime}/site/kiln.js" "${runtime}/site/kiln.css" "${site}"
        COMMAND "${CMAKE_COMMAND}" -E copy_directory "${runtime}/licenses" "${site}/licenses" VERBATIM)
    # Debian's Emscripten needs Debian's Node modules, which a Node from elsewhere does not look for.
    if(EXISTS /usr/share/nodejs AND NOT DEFINED ENV{NODE_PATH})
        set_target_properties(${name} PROPERTIES RULE_LAUNCH_LINK "env NODE_PATH=/usr/share/nodejs")
    endif()
endfunction()

function(_kiln_import target type file)
    add_library(${target} ${type} IMPORTED)
    set_target_properties(${target} PROPERTIES
        IMPORTED_LOCATION "${file}" INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include")
endfunction()

# lib/kiln.dll is for the default API, and the other's is in a folder of that API's name.
function(_kiln_import_dll folder)
    set(default d3d11)
    if(EXISTS "${folder}/d3d11")
        set(default gl)
    endif()
    if(NOT DEFINED KILN_WINDOWS_API)
        set(KILN_WINDOWS_API ${default} CACHE STRING "What Kiln draws with on Windows: d3d11 or gl")
    endif()
    if(KILN_WINDOWS_API STREQUAL default)
        _kiln_import(kiln::engine SHARED "${folder}/kiln.dll")
    elseif(KILN_WINDOWS_API MATCHES "^(d3d11|gl)$")
        _kiln_import(kiln::engine SHARED "${folder}/${KILN_WINDOWS_API}/kiln.dll")
    else()
        message(FATAL_ERROR "KILN_WINDOWS_API is '${KILN_WINDOWS_API}', but it must be d3d11 or gl")
    endif()
    set_target_properties(kiln::engine PROPERTIES IMPORTED_IMPLIB "${folder}/kiln.lib" KILN_PLATFORM ${KILN_WINDOWS_API})
endfunction()

function(_kiln_import_for_windows)
    # The Windows kit has these files at its top.
    set(runtime "${prefix}/lib/kiln/windows")
    if(EXISTS "${prefix}/lib/kiln.dll")
        set(runtime "${prefix}")
    elseif(NOT EXISTS "${runtime}")
        message(FATAL_ERROR "Kiln was installed without its Windows library; run 'make d3d11', and install it again")
    endif()
    _kiln_import(kiln::format SHARED "${runtime}/lib/kiln-format.dll")
    set_target_properties(kiln::format PROPERTIES IMPORTED_IMPLIB "${runtime}/lib/kiln-format.lib")
    _kiln_import_dll("${runtime}/lib")
    target_include_directories(kiln::engine INTERFACE "${runtime}/include" "${runtime}/include/SDL2")
    target_compile_definitions(kiln::engine INTERFACE SDL_MAIN_HANDLED=)
    if(MSVC)
        # A release build would discard parts of an import library that dlltool made: binutils bug 12633.
        target_link_options(kiln::format INTERFACE /OPT:NOREF)
        target_link_options(kiln::engine INTERFACE /OPT:NOREF)
    endif()
    add_library(kiln::shared ALIAS kiln::engine)
endfunction()

function(_kiln_import_for_linux)
    set(runtime "${prefix}/lib/kiln/linux")
    _kiln_import(kiln::format STATIC "${prefix}/lib/libkiln-format.a")
    target_link_libraries(kiln::format INTERFACE m)
    _kiln_import(kiln::shared SHARED "${prefix}/lib/libkiln.so")
    _kiln_import(kiln::engine STATIC "${prefix}/lib/libkiln.a")
    set_target_properties(kiln::engine PROPERTIES KILN_PLATFORM gl)
    set(has_sdl $<TARGET_EXISTS:SDL2::SDL2>)
    target_link_libraries(kiln::shared INTERFACE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2>)
    target_include_directories(kiln::engine INTERFACE
        "$<$<NOT:${has_sdl}>:${runtime}/include>" "$<$<NOT:${has_sdl}>:${runtime}/include/SDL2>")
    target_link_libraries(kiln::engine INTERFACE "$<IF:${has_sdl},SDL2::SDL2,${runtime}/lib/libSDL2.a>"
        "${runtime}/lib/libGLEW.a" -l:libGL.so.1 m dl pthread)
endfunction()

function(_kiln_import_for_browsers)
    set(runtime "${prefix}/lib/kiln/web")
    if(NOT EXISTS "${runtime}")
        message(FATAL_ERROR "Kiln was installed without its library for browsers; run 'make install' in its checkout again")
    endif()
    # Emscripten changes its C library's structures between versions, so a game might link and still go wrong.
    file(STRINGS "${runtime}/lib/emscripten-version" needed)
    if(NOT EMSCRIPTEN_VERSION VERSION_EQUAL needed)
        message(FATAL_ERROR "Kiln's library is for Emscripten ${needed}, and this is ${EMSCRIPTEN_VERSION}; use that "
            "version, or install Kiln from its source with this one")
    endif()
    _kiln_import(kiln::engine STATIC "${runtime}/lib/libkiln.a")
    set_target_properties(kiln::engine PROPERTIES KILN_PLATFORM web)
    target_include_directories(kiln::engine INTERFACE "${runtime}/include" "${runtime}/include/SDL2")
    target_link_libraries(kiln::engine INTERFACE "${runtime}/lib/libSDL2.a")
    # With no build type the engine would be linked unoptimised, at several times the size.
    target_link_options(kiln::engine INTERFACE "@${runtime}/lib/link-flags" $<$<CONFIG:>:-O2>)
endfunction()

function(_kiln_import_all)
    get_filename_component(prefix "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" REALPATH)
    get_filename_component(prefix "${prefix}/../../.." ABSOLUTE)
    add_executable(kiln::kiln IMPORTED)
    if(CMAKE_HOST_WIN32)
        set_target_properties(kiln::kiln PROPERTIES IMPORTED_LOCATION "${prefix}/kiln.exe")
    else()
        set_target_properties(kiln::kiln PROPERTIES IMPORTED_LOCATION "${prefix}/bin/kiln")
    endif()
    if(EMSCRIPTEN)
        _kiln_import_for_browsers()
    elseif(WIN32)
        _kiln_import_for_windows()
    else()
        _kiln_import_for_linux()
    endif()
endfunction()

if(NOT TARGET kiln::engine)
    _kiln_import_all()
endif()
cmake_policy(POP)
