# shellcheck shell=bash
# Options, exit statuses, and the forms in which a build reports.
# shellcheck source=tests/e2e/pipeline_lib.sh
. "$ROOT/tests/e2e/pipeline_lib.sh"

COMMANDS=(build watch check preview view inspect init material effect mesh texture scene)

test_every_command_has_help_and_a_version() {
    expect_status 0 kiln --version
    mv stdout version
    grep -qE '^kiln [0-9]+\.[0-9]+\.[0-9]+$' version
    kiln --help >overview
    for command in "${COMMANDS[@]}"; do
        expect_text overview "  $command "
        expect_status 0 kiln "$command" --help
        expect_text stdout "usage: kiln $command "
        kiln "$command" --version | cmp - version
    done
}

test_the_manual_and_the_man_page_have_every_option() {
    local option
    sed 's/\\-/-/g' "$ROOT/docs/kiln.1" >man_page
    for command in "${COMMANDS[@]}"; do
        kiln "$command" --help
    done | grep -oE -- '--[a-z-]+' | sort -u >options
    [ "$(wc -l <options)" -gt 15 ]
    while read -r option; do
        expect_text man_page "$option"
        expect_text "$ROOT/docs/command-line.md" "$option"
    done <options
}

test_bad_usage_exits_with_2_and_says_what_is_wrong() {
    local words message
    while IFS='|' read -r words message; do
        # shellcheck disable=SC2086
        expect_status 2 kiln $words
        expect_text stderr "$message"
        [ ! -s stdout ]
    done <<'CASES'
|usage: kiln COMMAND
biuld|unknown command 'biuld'; did you mean 'build'?
--pack|unknown option '--pack'
build --pakc|unknown option '--pakc'; did you mean '--pack'?
build -x|unknown option '-x'
build -o|--output needs a value
build -o --pack|--output needs a value
build --pack=yes|--pack takes no value
build one two|unexpected argument 'two'
build --platform vulkan|not 'vulkan'
build --config fast|not 'fast'
build -j 0|--jobs takes a number from 1
build -j-1|--jobs takes a number from 1
build -j 2x|--jobs takes a number from 1
build -j 99999999999999999999|--jobs takes a number from 1
build --cache c --shard 0/4|K from 1 to N
build --cache c --shard 5/4|K from 1 to N
build --cache c --shard 2|K from 1 to N
build --shard 1/4|needs --cache
build --cache-limit lots|a size such as 500M
build --cache-limit 99999999999T|a size such as 500M
build --diagnostics xml|not 'xml'
check -o out|unknown option '-o'
watch --shard 1/2|unknown option '--shard'
mesh -o a.bin --platform gl|SOURCE is missing
mesh a.mesh --platform gl|-o FILE is missing
mesh a.mesh -o a.bin|--platform is missing
mesh a.mesh -o a.bin --platform all|not 'all'
CASES
    expect_equal "$(echo *)" "stderr stdout"
}

test_defaults_and_each_way_of_giving_a_value() {
    make_shapes
    expect_status 0 kiln build
    grep -qE '^3 built in [0-9]+\.[0-9]{2} s$' stdout
    mv content ./-odd
    expect_status 0 kiln build -oout --platform=all -j 2 -q -- -odd
    [ ! -s stdout ]
    same_blobs build/data out
}

test_check_reports_what_build_does_and_writes_nothing() {
    make_project
    write_material content/materials/bad.material 1 effects/none.effect
    write_warning_mesh content/odd.mesh
    KILN_CACHE=cache expect_status 1 kiln check
    expect_equal "$(echo *)" "content stderr stdout"
    expect_text stdout "8 passed, 1 failed, 1 warning"
    mv stderr checked
    failing_build
    cmp checked stderr
}

test_every_bad_asset_is_reported_in_order_of_name() {
    make_shapes
    for i in {10..40}; do
        write "content/bad$i.mesh" "return { shape = 'blob$i' }"
    done
    failing_build -j8
    expect_equal "$(sed -n 's/:1:.*//p' stderr | paste -sd ' ')" "$(echo content/bad{10..40}.mesh)"
    expect_text stdout "3 built, 31 failed"
}

test_one_broken_file_is_not_reported_for_every_material() {
    make_project
    for i in {1..200}; do
        write "content/materials/m$i.material" "return { base = 'materials/red.material' }"
        write_material "content/materials/n$i.material" 1
    done
    write content/gain.glsl '#error no gain'
    failing_build --report report.json
    expect_equal "$(grep -c 'content/gain.glsl:1' stderr)" 1
    [ "$(grep -c error: stderr)" -le 5 ]
    expect_text stderr "400 more failed for the same reason: the effect 'effects/flat.effect' failed to build"
    expect_equal "$(jq .failed report.json)" 404
}

test_a_diagnostic_has_a_path_that_opens_and_a_caret_under_the_place() {
    printf 'return {\n\t--[[é]] shape = "blob",\n}\n' | write content/bad.mesh
    failing_build ./content/
    grep -q '^content/bad.mesh:2:18: error: ' stderr
    expect_equal "$(sed -n 2,3p stderr)" "$(printf '    2 | \t--[[é]] shape = "blob",\n      | \t%16s^' '')"
    (cd content && expect_status 1 kiln check . && grep -q '^bad.mesh:2:18: ' stderr)
}

test_a_very_long_line_is_cut_around_the_place() {
    printf 'return { %5000s shape = "blob" %5000s }\n' '' '' | write content/bad.mesh
    failing_build
    local line caret
    line=$(sed -n 2p stderr)
    caret=$(sed -n 3p stderr)
    [ "${#line}" -lt 200 ]
    expect_equal "${line:${#caret}-1:6}" '"blob"'
}

test_names_stay_text_in_every_style() {
    local name='a"b,c:d%e\f.mesh'
    write "content/$name" 'return { shape = 1 }'
    failing_build --diagnostics json --report report.json
    expect_equal "$(jq -r '"\(.severity) \(.file) \(.line) \(.column)"' stderr | paste -sd ' ')" \
        "warning content/$name 1 1 error content/$name 1 18"
    expect_equal "$(jq -r '.assets[0].name' report.json)" "$name"
    failing_build --diagnostics github
    expect_text stderr '::error file=content/a"b%2Cc%3Ad%25e\f.mesh,line=1,col=18::'
    failing_build --diagnostics msvc
    expect_text stderr "content/$name(1,18): error: "

    rm content/*
    write_shape "content/"$'x\n::warning::\e[31m\xff.mesh' 5
    for style in text github msvc json; do
        failing_build --diagnostics "$style" --report report.json
        expect_equal "$(wc -l <stderr)" 1
        expect_text stderr "control character"
        cat stdout stderr >both
        expect_no_text both $'\e'
        expect_equal "$(grep -ac '^::warning' both)" 0
    done
    iconv -f UTF-8 -t UTF-8 report.json | jq -e '.failed == 1'
}

test_warnings_as_errors_fails_the_asset_whether_or_not_it_is_up_to_date() {
    write_warning_mesh content/odd.mesh
    failing_build --warnings-as-errors
    expect_text stderr "error: Kiln does not use the key 'flavour'"
    [ ! -e out/gl/odd.mesh.bin ]
    build
    failing_build --warnings-as-errors --pack
    [ ! -e out/gl.pack ]
    build
    expect_text stdout "0 built"
}

test_the_report_gives_each_assets_time_and_size() {
    make_shapes
    build --report reports/build.json
    expect_equal "$(jq -c '.assets[0] | [.name, .kind, .status, .bytes.d3d11, .time_ms > 0]' reports/build.json)" \
        "[\"meshes/a.mesh\",\"mesh\",\"built\",$(stat -c %s out/d3d11/meshes/a.mesh.bin),true]"
    rm content/meshes/b.mesh.lua
    build --report reports/build.json
    expect_equal "$(jq -c '[.up_to_date, .removed, .assets[0].bytes.gl]' reports/build.json)" \
        "[2,[\"meshes/b.mesh\"],$(stat -c %s out/gl/meshes/a.mesh.bin)]"
    failing_build --report reports
    expect_text stderr "cannot write 'reports'"
}

# on_terminal COMMAND: leaves all that it printed in the file `screen`.
on_terminal() {
    TERM=xterm script -qec "$1" /dev/null >screen || true
}

test_a_terminal_gets_colour_and_a_bar_and_a_log_gets_neither() {
    write content/bad.mesh 'return { shape = "blob" }'
    NO_COLOR='' on_terminal 'kiln check'
    expect_text screen $'\e[1;31merror:'
    NO_COLOR=1 on_terminal 'kiln check -q'
    expect_text screen 'error:'
    expect_no_text screen $'\e'

    # Progress shows only once a build has lasted a while, which holding the lock makes sure of.
    write_shape content/bad.mesh 5
    mkdir -p out/.kiln log/.kiln
    exec {first}>out/.kiln/lock {second}>log/.kiln/lock
    flock "$first"
    flock "$second"
    start kiln build -o log >log.txt 2>&1
    start on_terminal 'kiln build -o out'
    eventually grep -q waiting log.txt
    eventually grep -q waiting screen
    sleep 1
    flock -u "$first"
    flock -u "$second"
    wait
    expect_text screen '[########################] 1/1 bad.mesh'
    expect_text log.txt '[1/1] bad.mesh'
    expect_no_text log.txt $'\e'
}

# complete_words WORD...: what Tab offers after "kiln" and the words.
complete_words() {
    COMP_WORDS=(kiln "$@")
    COMP_CWORD=$#
    _kiln kiln "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

test_completion_offers_commands_options_and_their_values() {
    # shellcheck source=build_rules/completion/kiln.bash
    . "$ROOT/build_rules/completion/kiln.bash"
    expect_equal "$(complete_words in)" "inspect init"
    expect_equal "$(complete_words build --ca)" "--cache --cache-limit"
    expect_equal "$(complete_words build --j)" "--jobs"
    expect_equal "$(complete_words mesh --platform '')" "gl d3d11 web"
    expect_equal "$(complete_words build --config = d)" "debug"
    complete_words build con | expect_nothing
}
