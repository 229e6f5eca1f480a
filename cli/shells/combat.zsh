#compdef combat
# Completion for combat. Put this in ~/.zshrc, after compinit:  eval "$(combat completion zsh)"
_combat() {
    local -a replies keys others matching
    local reply line="${(j: :)words[1,CURRENT-1]} $QIPREFIX$PREFIX"
    replies=(${(f)"$(command combat completion zsh --line="$line" 2>/dev/null)"})
    if [[ $replies[1] == /files/ ]]; then
        compset -P '--*='
        _files
        return
    fi
    for reply in $replies; do
        if [[ ${reply%%:*} == *= ]]; then keys+=("$reply"); else others+=("$reply"); fi
    done
    # The only reply is taken even if it does not begin with what was typed, as for gob3.
    if (( $#replies == 1 )); then matching=(-U); else matching=(-M 'm:{a-zA-Z}={A-Za-z}'); fi
    _describe -V combat others $matching -- keys $matching -S ''
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _combat "$@"; else compdef _combat combat; fi
