# Bash completion for monstersheet-cli. Commands, options and formats come from its own --help.

_monstersheet_cli() {
  local program=$1 word=$2 previous=$3 choices
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$program" --help | sed -n 's/^  \([a-z][a-z]*\)   *.*/\1/p')"
  elif [[ $previous == --format || $previous == -f ]]; then
    choices=$("$program" export --help | sed -n 's/^      \([a-z][a-z]*\)  .*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
  else
    return
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _monstersheet_cli monstersheet-cli
