#!/bin/sh
# Renders a film in parts with GNU parallel, and joins them. Run it from the scene's folder.
# After a failure or an interruption, run it again: finished parts are kept.
#
#   parallel.sh SCENE FILM PARTS [RENDER OPTION]...
set -eu
[ $# -ge 3 ] || { echo "usage: $0 SCENE FILM PARTS [RENDER OPTION]..." >&2; exit 2; }
scene=$1 film=$2 count=$3
shift 3
folder=$film.parts extension=${film##*.}

# The numbers of the parts that are still to be made.
missing() {
    for i in $(seq "$count"); do
        [ -e "$folder/$i.$extension" ] || echo "$i"
    done
}

missing | parallel --quote --halt soon,fail=1 --no-run-if-empty -I @PART@ \
    tropism render "$scene" "$@" --shard "@PART@/$count" --resume --threads 1 --quiet \
    -o "$folder/@PART@.$extension"
tropism join -o "$film" "$folder"/*."$extension"
rm -r -- "$folder"
