# Completion for combat. Put this in ~/.bashrc:  eval "$(combat completion bash)"
_combat() {
    local reply
    COMPREPLY=()
    while IFS= read -r reply; do
        COMPREPLY+=("${reply%$'\r'}")
    done < <(command combat completion bash --line="${COMP_LINE:0:COMP_POINT}" --replaced="$2" 2>/dev/null)
    if [[ ${COMPREPLY[0]} == /files/ ]]; then
        COMPREPLY=()
        compopt -o default 2>/dev/null
    elif [[ ${COMPREPLY[0]} == *= ]]; then
        # Where there is no compopt, two replies that share the key leave out the space as well.
        compopt -o nospace 2>/dev/null || ((${#COMPREPLY[@]} > 1)) || COMPREPLY+=("${COMPREPLY[0]} ")
    fi
    return 0
}
if type compopt >/dev/null 2>&1; then
    complete -o nosort -F _combat combat 2>/dev/null || complete -F _combat combat
else
    # bash 3.2, as on macOS, cannot ask for file names later. It offers them when nothing else fits.
    complete -o default -F _combat combat
fi
