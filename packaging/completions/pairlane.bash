# shellcheck shell=bash
# Completion for bash. Commands and options come from the program's own --help.

_pairlane_commands() { sed -nE '/^Subcommands:/,/^$/s/^  ([a-z][^ ]*).*/\1/p' <<<"$1"; }

_pairlane() {
  local program=${1/#\~/$HOME} current=$2 word help choices named=()
  help=$("$program" --help 2>/dev/null) || return
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    _pairlane_commands "$help" | grep -qxF -- "$word" || break
    named+=("$word")
    help=$("$program" "${named[@]}" --help 2>/dev/null)
  done

  if [[ $current == -* ]]; then
    choices=$(sed -nE 's/^  (-[a-z],)?(--[a-z0-9-]+).*/\2/p' <<<"$help")
  else
    choices=$(_pairlane_commands "$help")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

# With no choices, bash completes file names.
complete -o default -F _pairlane pairlane
