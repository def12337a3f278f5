#!/bin/sh
# Submits a film as a Slurm job array, and a join that starts when every part has succeeded.
# Run it on a file system that the nodes share. sbatch takes the partition, account and time limit
# from SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT.
#
#   [CPUS=4] slurm.sh SCENE FILM PARTS [RENDER OPTION]...
set -eu
[ $# -ge 3 ] || { echo "usage: $0 SCENE FILM PARTS [RENDER OPTION]..." >&2; exit 2; }
export SCENE="$1" FILM="$2" COUNT="$3" FOLDER="$2.parts" ENDING="-of-$3.${2##*.}"
shift 3
tropism check "$SCENE" >/dev/null
mkdir -p -- "$FOLDER"

# A task that is requeued, or submitted again, carries on where it stopped.
array=$(sbatch --parsable --job-name=tropism-part --array="1-$COUNT" --cpus-per-task="${CPUS:-4}" \
    --requeue --output=tropism-%A-%a.log /dev/stdin "$@" <<'JOB'
#!/bin/sh
exec tropism render "$SCENE" "$@" --shard "$SLURM_ARRAY_TASK_ID/$COUNT" --resume \
    --threads "$SLURM_CPUS_PER_TASK" -o "$FOLDER/$SLURM_ARRAY_TASK_ID$ENDING"
JOB
)

sbatch --job-name=tropism-join --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --cpus-per-task="${CPUS:-4}" --output=tropism-%j.log <<'JOB'
#!/bin/sh
tropism join --threads "$SLURM_CPUS_PER_TASK" -o "$FILM" "$FOLDER"/*"$ENDING" &&
    rm -r -- "$FOLDER"
JOB
