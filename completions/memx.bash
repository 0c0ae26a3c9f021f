# Written by scripts/generate.
_memx() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local verb=turns flags='' words='' lead=''
  if ((COMP_CWORD == 1)); then
    words='turns'
  elif [[ ' turns ' == *" ${COMP_WORDS[1]} "* ]]; then
    verb=${COMP_WORDS[1]}
  fi
  [[ $current == = ]] && current=''
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  case $verb in
    turns)
      flags='--format --encoding --field --keep --files0-from --speaker --assistant --roles --min-length --tenant --owner --strict --config --quiet --help --version'
      case $previous in
        --format) words='jsonl' ;;
        --roles) words='user assistant person document system developer tool' ;;
      esac
      ;;
  esac
  if [[ $current == -* ]]; then
    words=$flags
  elif [[ $current == *,* ]]; then
    lead=${current%,*},
  fi
  mapfile -t COMPREPLY < <(compgen -P "$lead" -W "$words" -- "${current##*,}")
}
complete -o default -F _memx memx
