#compdef tropism
# Completion of tropism for zsh. The program lists the candidates: src/cli/completion.h.

local -a before=("${(@Q)words[2,CURRENT-1]}") whole stems
local line result=1
compset -P 1 '--[^=]##=' && before+=("${IPREFIX%=}")

for line in ${(f)"$(TROPISM_COMPLETE=1 ${~words[1]} "${before[@]}" "$PREFIX" 2>/dev/null)"}; do
    case $line in
    :files) _files && result=0 ;;
    :folders) _files -/ && result=0 ;;
    *[.=]$'\t'*) stems+=("${line/$'\t'/:}") ;; # after a key, the word goes on
    *) whole+=("${${line%$'\t'}/$'\t'/:}") ;;
    esac
done
_describe tropism whole -- stems -S '' && result=0
return result
