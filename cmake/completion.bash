# Bash completion for pdbgen, ida and ida-mpi. It reads commands, options and choices from the tools' own help.
_slide_partitions() {
    { pdbgen list --presets && pdbgen list -q; } 2>/dev/null | awk '$2 ~ /^[0-9]+x/ { print $1 }'
}

_slide() {
    local tool=${1/%-mpi/} current=$2 previous=$3 commands word command= help words
    commands=$("$tool" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]\+\) .*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        grep -qxF -- "$word" <<<"$commands" && command=$word && break
    done
    help=$("$tool" $command --help)
    # What the previous option takes, if it takes anything.
    word=$(awk -v option="$previous" '/^ +-/ { sub(/^ +/, ""); sub(/  .*/, "")
        if ($1 == option || $1 == option "," || $2 == option) if ($NF !~ /^-/) print $NF }' <<<"$help")
    if [[ $previous == -H || $previous == --heuristic ]]; then
        words="$(sed -n '/--heuristic/,/--no-build/p' <<<"$help" | tr -s ' \n' ' ' | grep -oP '[a-z-]+(?= \()') $(_slide_partitions)"
    elif [[ $word ]]; then
        words=$(tr '|' '\n' <<<"$word" | grep -x '[a-z0-9]*')
    elif [[ $current == -* ]]; then
        words=$(sed -n 's/^ \+\(-., \)\?\(--[a-z-]\+\).*/\2/p' <<<"$help")
    else
        [[ $command ]] || words=$commands
        [[ $tool != *pdbgen ]] || words+=" $(_slide_partitions)"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _slide pdbgen ida ida-mpi
