# shellcheck shell=bash
# Completes commands and options from the program's own help, and leaves file names to bash.
_palestra() {
  local program=$1 word=$2 previous=$3 choices=
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$program" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')"
  elif [[ $word == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -- '--[a-z-]*' | sort -u)
  elif [[ $previous == --format ]]; then
    choices=$("$program" settings | sed -n 's/^| .format. |.*| one of \([^|]*\) |.*/\1/p' | tr -d ,)
  elif [[ $previous == --table ]]; then
    choices="standings matches cross study sweep"
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _palestra palestra
