#!/bin/sh
# Renders a film in parts with GNU parallel, and joins them.
# After a failure or an interruption, run it again: it carries on where it stopped.
#
#   parallel.sh SCENE FILM PARTS [RENDER OPTION]...
set -eu
[ $# -ge 3 ] || { echo "usage: $0 SCENE FILM PARTS [RENDER OPTION]..." >&2; exit 2; }
scene=$1 film=$2 count=$3
shift 3
folder=$film.parts ending=-of-$count.${film##*.}

seq "$count" | parallel --quote --halt soon,fail=1 -I @PART@ \
    tropism render "$scene" "$@" --shard "@PART@/$count" --resume --threads 1 --quiet \
    -o "$folder/@PART@$ending"
tropism join -o "$film" "$folder"/*"$ending"
rm -r -- "$folder"
