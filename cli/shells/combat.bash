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
        compopt -o nospace 2>/dev/null
    fi
    return 0
}
complete -o nosort -F _combat combat 2>/dev/null || complete -F _combat combat
