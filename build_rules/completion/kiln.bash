# shellcheck shell=bash
# Bash completion for kiln. Commands and options are read from its --help, so they are always those of the program.

_kiln() {
    local program=$1 word=$2 previous=$3 choices
    # Bash splits "--option=value" at the sign.
    if [ "$previous" = = ]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if [ "$COMP_CWORD" -eq 1 ]; then
        choices="$("$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p') --help --version"
    elif [ "$previous" = --platform ]; then
        choices="gl d3d11 web"
        case ${COMP_WORDS[1]} in
        build | watch | check) choices+=" all" ;;
        esac
    elif [ "$previous" = --config ]; then
        choices="release debug"
    elif [ "$previous" = --diagnostics ]; then
        choices="text github msvc json"
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  .... *\(--[a-z-]*\).*/\1/p')
    else
        choices= # no match, so Bash offers file names
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _kiln kiln
