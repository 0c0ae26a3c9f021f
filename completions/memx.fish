# Written by scripts/generate.
function __memx_verb_is
    set -l verb (commandline -opc)[2]
    contains -- "$verb" turns; or set verb turns
    test $verb = $argv[1]
end

complete -c memx -n __fish_is_first_arg -a turns -d 'show any supported input as plain turns'
complete -c memx -n '__memx_verb_is turns' -l format -x -a 'jsonl' -d 'Read this format, in place of recognising it'
complete -c memx -n '__memx_verb_is turns' -l encoding -x -d 'Read this encoding, such as windows-1252'
complete -c memx -n '__memx_verb_is turns' -l field -x -d 'Take a turn'\''s field from a key of your own, as in content=body'
complete -c memx -n '__memx_verb_is turns' -l keep -x -d 'Copy these keys of each turn into meta'
complete -c memx -n '__memx_verb_is turns' -l files0-from -r -d 'Also read the files named in FILE, each ended by NUL'
complete -c memx -n '__memx_verb_is turns' -l speaker -x -d 'Say who speaks in turns that have no speaker'
complete -c memx -n '__memx_verb_is turns' -l assistant -x -d 'Treat these speakers as the assistant'
complete -c memx -n '__memx_verb_is turns' -l roles -x -a 'user assistant person document system developer tool' -d 'Read only the turns of these roles'
complete -c memx -n '__memx_verb_is turns' -l min-length -x -d 'Skip turns of fewer than N characters'
complete -c memx -n '__memx_verb_is turns' -l tenant -x -d 'Give this tenant to turns that name none'
complete -c memx -n '__memx_verb_is turns' -l owner -x -d 'Give this owner to turns that name none'
complete -c memx -n '__memx_verb_is turns' -l strict -d 'Stop with status 2 at the first bad line or fallback'
complete -c memx -n '__memx_verb_is turns' -l config -r -d 'Read settings from this YAML file, in place of memx/config.yaml in the XDG config folder'
complete -c memx -n '__memx_verb_is turns' -l quiet -s q -d 'Show no progress bar or remarks'
complete -c memx -n '__memx_verb_is turns' -l help -s h -d 'Show the help'
complete -c memx -n '__memx_verb_is turns' -l version -s V -d 'Show the version'
