# Completion for combat. Put this in ~/.config/fish/config.fish:  combat completion fish | source
function __combat_complete
    set -l line (commandline --cut-at-cursor --current-process | string collect)
    set -l replies (command combat completion fish --line="$line" 2>/dev/null)
    if test "$replies[1]" = /files/
        __fish_complete_path (commandline --cut-at-cursor --current-token)
    else
        string join \n -- $replies
    end
end
complete --command combat --erase
complete --command combat --no-files --keep-order --arguments '(__combat_complete)'
