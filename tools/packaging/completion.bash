# Completion of tropism for bash-completion. The program lists the candidates: src/cli/completion.h.

_tropism() {
    local cur prev words cword split line
    _init_completion -s -n : || return
    local -a before=("${words[@]:1:cword-1}")
    [[ $split == true ]] && before+=("$prev")

    while IFS=$'\t' read -r line _; do
        case $line in
        :files) _filedir ;;
        :folders) _filedir -d ;;
        *=?*) COMPREPLY+=("${line#*=}") ;; # bash replaces only what follows an =
        *) COMPREPLY+=("$line") ;;
        esac
    done < <(TROPISM_COMPLETE=1 "${words[0]/#\~\//$HOME/}" "${before[@]}" "$cur" 2>/dev/null)

    # After a key, the word goes on.
    if [[ ${COMPREPLY[0]-} == *[.=] ]]; then
        compopt -o nospace
    fi
} && complete -F _tropism tropism
