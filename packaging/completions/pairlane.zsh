#compdef pairlane
# Completion for zsh. Commands and options come from the program's own --help.

local program=${~words[1]} word help
local -a named choices
local list_commands='/^Subcommands:/,/^$/s/^  ([a-z][^ ]*) *(.*)/\1:\2/p'
local list_options='s/^  (-[a-z],)?(--[a-z0-9-]+)( [^ ]+)* *(.*)/\2:\4/p'

help=$($program --help 2>/dev/null) || return
for word in ${words[2,CURRENT-1]}; do
  choices=(${(f)"$(sed -nE $list_commands <<<$help)"})
  (( ${choices[(I)${(b)word}:*]} )) || break
  named+=($word)
  help=$($program $named --help 2>/dev/null)
done

if [[ $PREFIX == -* ]]; then
  choices=(${(f)"$(sed -nE $list_options <<<$help)"})
  _describe option choices
else
  choices=(${(f)"$(sed -nE $list_commands <<<$help)"})
  _describe command choices || _files
fi
