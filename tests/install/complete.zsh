#!/usr/bin/zsh -f
# complete.zsh SHELL SETUP LINE...: starts an interactive shell in a terminal and runs SETUP there.
# Types each line and a tab, and prints the line as the shell completed it, with a % at the cursor.
zmodload zsh/zpty
TERM=xterm zpty shell $1
zpty -w shell "$2; echo rea''dy"
zpty -r shell screen '*ready*'
for line in ${@[3,-1]}; do
    # Ctrl-A goes to the start of the line, to make it the argument of an echo.
    zpty -w shell $line$'\t%" >> completed; echo do\'\'ne\x01echo "'
    zpty -r shell screen '*done*'
done
zpty -d shell
cat completed
rm completed
