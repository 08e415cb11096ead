# Completion for bash.
_skua() {
  local IFS=$'\n'
  # shellcheck disable=SC2207
  COMPREPLY=($("${COMP_WORDS[0]}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _skua skua
