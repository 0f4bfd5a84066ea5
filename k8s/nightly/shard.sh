#!/usr/bin/env bash
# One pod of the nightly Job. Arguments go to `lanesim meta`. The last shard also
# searches for exploits, merges and publishes. A pod may be killed at any line, or
# run twice at once.
#
#   $REPORTS/site/2027-01-05T1800Z/   a night's report, named for its start
#   $REPORTS/site/latest              a link to the newest
#   $REPORTS/site/metrics.txt         for Prometheus
#   $REPORTS/work/$JOB_UID/           the night's inputs and parts
#   $REPORTS/work/2027-01-05T1800Z    a link to the Job that has taken that name
set -euo pipefail
: "${SHARDS:?}" "${GHOSTS:?}" "${REPORTS:?}" "${KEEP_REPORTS:?}" "${JOB_UID:?}" "${JOB_COMPLETION_INDEX:?}"

# The status 78 fails the whole Job at once.
refuse() {
  echo "the user $(id -u) may not $1; see \"The volumes\" in docs/kubernetes.md" >&2
  exit 78
}
[[ -w $REPORTS ]] || refuse "write to $REPORTS"
[[ -x $(dirname "$GHOSTS") && (-r $GHOSTS || ! -e $GHOSTS) ]] || refuse "read $GHOSTS"
[[ -z ${MATCHES:-} || -r $MATCHES || ! -e $MATCHES ]] || refuse "read $MATCHES"

site=$REPORTS/site
work=$REPORTS/work/$JOB_UID
mkdir -p "$site" "$work"
scratch=$(mktemp -d "$work/scratch-XXXXXX")
trap 'rm -rf "$scratch"' EXIT

# Renames a folder into place, unless another pod has got there first.
settle() {
  mv -T "$1" "$2" 2>/dev/null || [[ -d $2 ]]
}

# Says how the merge is tried again, and runs it with the further arguments.
retry() {
  echo "trying again $1" >&2
  "${merge[@]}" "${@:2}"
}

# The first pod copies the inputs, since the backend may replace them any time.
if [[ ! -d $work/inputs ]]; then
  mkdir "$scratch/inputs"
  date +%s >"$scratch/inputs/started"
  cp "$GHOSTS" "$scratch/inputs/ghosts.jsonl"
  if [[ -s ${MATCHES:-} ]]; then cp "$MATCHES" "$scratch/inputs/matches.jsonl"; fi
  lanesim catalog export ${CATALOG:+--catalog "$CATALOG"} --out "$scratch/inputs/catalog.txtpb"
  settle "$scratch/inputs" "$work/inputs"
fi

started=$(<"$work/inputs/started")
lanesim meta --decks "$work/inputs/ghosts.jsonl" --catalog "$work/inputs/catalog.txtpb" \
  --out "$work/parts" --shard "$JOB_COMPLETION_INDEX/$SHARDS" "$@"
if ((JOB_COMPLETION_INDEX < SHARDS - 1)); then exit; fi

# Lists in `game` those arguments that change the catalog or the rules.
game=()
while (($#)); do
  case ${1%%=*} in
    --disable-synergies) game+=("$1") ;;
    --set | --terrain | --time-limit-ms | --min-attack-interval-ms | --tie-break | --chance | --on-time-limit)
      game+=("$1")
      if [[ $1 != *=* ]]; then shift && game+=("$1"); fi
      ;;
  esac
  shift
done

# The search goes on while the other shards may still be playing. It meets bots'
# ghosts on a fixed seed, so an unchanged game gives the same decks each night.
if [[ -n ${EXPLOITS_FLAGS:-} && ! -d $work/exploits ]]; then
  read -ra flags <<<"$EXPLOITS_FLAGS"
  if timeout "${EXPLOITS_SECONDS:-1800}" lanesim exploits --catalog "$work/inputs/catalog.txtpb" \
    --out "$scratch/exploits" "${game[@]}" "${flags[@]}"; then
    settle "$scratch/exploits" "$work/exploits"
  else
    echo "the search for exploits failed, so the report goes without it" >&2
  fi
fi

for ((shard = 0; shard < SHARDS; shard++)); do
  until [[ -f $work/parts/part-$shard-of-$SHARDS.bin ]]; do sleep 1; done
done

# A Job that started in the same minute as another takes the next free minute.
for ((minute = started; ; minute += 60)); do
  night=$(date --utc --date="@$minute" +%Y-%m-%dT%H%MZ)
  claim=$REPORTS/work/$night
  ln -sT "$JOB_UID" "$claim" 2>/dev/null || [[ -L $claim ]]
  if [[ $(readlink "$claim") == "$JOB_UID" ]]; then break; fi
done
if [[ ! -d $site/$night ]]; then
  merge=(lanesim meta merge "$work/parts" --out "$scratch/report" --history "$site"
    --date "$(date --utc --date="@$started" +%F)")
  exploits=() matches=()
  if [[ -d $work/exploits ]]; then exploits=(--exploits "$work/exploits"); fi
  if [[ -f $work/inputs/matches.jsonl ]]; then matches=(--matches "$work/inputs/matches.jsonl"); fi
  # Neither a bad log of matches nor a refused search may cost the night its report.
  "${merge[@]}" "${exploits[@]}" "${matches[@]}" ||
    { ((${#matches[@]})) && retry "without $MATCHES" "${exploits[@]}"; } ||
    { ((${#exploits[@]})) && retry "without the exploits" "${matches[@]}"; } ||
    { ((${#matches[@]} && ${#exploits[@]})) && retry "without either"; } || exit 1
  settle "$scratch/report" "$site/$night"
fi
ln -s "$night" "$scratch/latest"
mv -T "$scratch/latest" "$site/latest"

now=$(date +%s)
cat >"$scratch/metrics.txt" <<END
# HELP lanesim_nightly_last_success_timestamp_seconds When the last report was published.
# TYPE lanesim_nightly_last_success_timestamp_seconds gauge
lanesim_nightly_last_success_timestamp_seconds $now
# HELP lanesim_nightly_duration_seconds How long it took, from the start of its first pod.
# TYPE lanesim_nightly_duration_seconds gauge
lanesim_nightly_duration_seconds $((now - started))
END
mv "$scratch/metrics.txt" "$site/metrics.txt"

find "$site" -mindepth 1 -maxdepth 1 -type d -name '????-??-??T????Z' -print0 |
  sort --zero-terminated --reverse | tail --zero-terminated --lines="+$((KEEP_REPORTS + 1))" | xargs -0 rm -rf
find "$REPORTS/work" -mindepth 1 -maxdepth 1 ! -name "$JOB_UID" -mmin +720 -exec rm -rf {} +
