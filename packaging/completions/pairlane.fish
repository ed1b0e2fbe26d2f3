# Completion for fish. Commands and options come from the program's own --help.

function __pairlane_commands
    printf '%s\n' $argv | sed -nE '/^Subcommands:/,/^$/s/^  ([a-z][^ ]*) *(.*)/\1\t\2/p'
end

function __pairlane_choices
    set -l words (commandline -opc)
    set -l named $words[1]
    command -q $named; or return
    set -l help ($named --help 2>/dev/null)
    for word in $words[2..]
        contains -- $word (__pairlane_commands $help | cut -f1); or break
        set -a named $word
        set help ($named --help 2>/dev/null)
    end

    if string match -q -- '-*' (commandline -ct)
        printf '%s\n' $help | sed -nE 's/^  (-[a-z],)?(--[a-z0-9-]+)( [^ ]+)* *(.*)/\2\t\4/p'
    else
        __pairlane_commands $help
    end
end

complete -c pairlane -a '(__pairlane_choices)'
