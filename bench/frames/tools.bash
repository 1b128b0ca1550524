# How the frames benchmark runs its programs and prints their results. Each program prints one line
# of NAME=VALUE. `folder` is for temporary files.
: "${folder:?}"
programs=build/release/bench/bin

ours() { "$programs/frames_vergence" "folder=$folder" "seed=${SEED:-12345}" "$@"; }

# theirs ENGINE:MODE ARGUMENT...
theirs() { "$programs/frames_${1%:*}" "mode=${1#*:}" "seed=${SEED:-12345}" "${@:2}"; }

# get NAME LINE
get() { sed -E "s/(.* )?\b$1=([^ ]*).*/\2/" <<<"$2"; }

calculate() { awk "BEGIN { print ($1) }"; }

# fastest cpu|frame "ENGINE:MODE..." ARGUMENT...
# Sets `peer` and `peer_time`. For their CPU time the peers get a driver that draws nothing.
fastest() {
    local mode result time
    peer_time=1e30
    for mode in $2; do
        if ! result=$(GALLIUM_NOOP=$([[ $1 == cpu ]] && echo 1 || echo 0) theirs "$mode" \
            "${@:3}" warm=3 "frames=$([[ $1 == cpu ]] && echo 30 || echo 7)" 2>/dev/null); then
            echo "  ($mode fails with ${*:3})"
            continue
        fi 2>/dev/null
        time=$(get "$1" "$result")
        [[ -z ${VERBOSE-} ]] || echo "  $mode ${*:3}: $time"
        if (($(calculate "$time < $peer_time"))); then peer=$mode peer_time=$time; fi
    done
}

# difference ours|peer: from the plain picture.
difference() {
    local percent
    percent=$("$programs/frames_compare" "$folder/$1.png" "$folder/plain.png")
    echo "$percent%$( (($(calculate "$percent <= 1.5"))) || echo ' (TOO MANY)')"
}

# row TITLE OUR_TIME TARGET NOTE
row() {
    printf '%-34s %8.3f ms, %-12s %8.3f ms %6.1fx  target %3sx %-6s  %s\n' "$1" "$2" "$peer" \
        "$peer_time" "$(calculate "$peer_time / $2")" "$3" \
        "$( (($(calculate "$peer_time / $2 >= $3"))) && echo met || echo MISSED)" "$4"
}

# race cpu|frame TITLE TARGET ARGUMENT...: Vergence against the peer that `fastest` found.
race() {
    local time
    time=$(get "$1" "$(ours "${@:4}" warm=8 "frames=$([[ $1 == cpu ]] && echo 30 || echo 7)")")
    # Occlusion culling leaves things out from the fourth frame.
    theirs "$peer" "${@:4}" warm=0 frames=6 "picture=$folder/peer.png" >/dev/null
    ours "${@:4}" warm=0 frames=6 "picture=$folder/ours.png" >/dev/null
    ours "${@:4}" warm=0 frames=6 lod=0 occlusion=0 "picture=$folder/plain.png" >/dev/null
    row "$2" "$time" "$3" "pixels: ours $(difference ours), theirs $(difference peer)"
}

# limit TITLE NUMERATOR DENOMINATOR MOST
limit() {
    printf '%-58s %9.3f  at most %-4s %-6s  (%s / %s)\n' "$1" "$(calculate "$2 / $3")" "$4" \
        "$( (($(calculate "$2 / $3 <= $4"))) && echo met || echo MISSED)" "$2" "$3"
}
