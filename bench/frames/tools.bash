# How the frames benchmark runs its programs and prints their results. Each program prints one line
# of NAME=VALUE. `folder` is for temporary files.
: "${folder:?}"
programs=build/release/bench/bin
rounds=${ROUNDS:-3}

ours() { "$programs/frames_vergence" "folder=$folder" "seed=${SEED:-12345}" "$@"; }

# theirs ENGINE:MODE ARGUMENT...
theirs() { "$programs/frames_${1%:*}" "mode=${1#*:}" "seed=${SEED:-12345}" "${@:2}"; }

# get NAME LINE
get() { sed -E "s/(.* )?\b$1=([^ ]*).*/\2/" <<<"$2"; }

calculate() { awk "BEGIN { print ($1) }"; }

least() { calculate "$1 < $2 ? $1 : $2"; }

# time_of cpu|frame ours|ENGINE:MODE ARGUMENT...
# For their CPU time the peers get a driver that draws nothing.
time_of() {
    local is_cpu=0 frames=7 result
    [[ $1 != cpu ]] || is_cpu=1 frames=30
    if [[ $2 == ours ]]; then
        result=$(ours "${@:3}" warm=8 "frames=$frames")
    else
        result=$(GALLIUM_NOOP=$is_cpu theirs "${@:2}" warm=3 "frames=$frames" 2>/dev/null) || return
    fi
    get "$1" "$result"
}

# fastest cpu|frame "ENGINE:MODE..." ARGUMENT...
# Sets `peer`, `peer_time`, and `rivals` to the modes that noise alone might have held back.
fastest() {
    local mode time
    local -A times
    peer_time=1e30 rivals=()
    for mode in $2; do
        if ! time=$(time_of "$1" "$mode" "${@:3}" 2>/dev/null); then
            echo "  ($mode fails with ${*:3})"
            continue
        fi
        times[$mode]=$time
        [[ -z ${VERBOSE-} ]] || echo "  $mode ${*:3}: $time"
        if (($(calculate "$time < $peer_time"))); then peer=$mode peer_time=$time; fi
    done
    for mode in "${!times[@]}"; do
        if (($(calculate "${times[$mode]} < 2 * $peer_time"))); then rivals+=("$mode"); fi
    done
    peer_scene=("$1" "${@:3}")
}

# in_turns COMMAND...: runs it and the rivals in turns, so that a busy host slows both, and keeps
# each side's best. The command prints a time, which goes to `our_time`.
in_turns() {
    local round mode time
    our_time=1e30 peer_time=1e30
    for ((round = 0; round < rounds; ++round)); do
        our_time=$(least "$our_time" "$("$@")")
        for mode in "${rivals[@]}"; do
            time=$(time_of "${peer_scene[0]}" "$mode" "${peer_scene[@]:1}" 2>/dev/null) || continue
            if (($(calculate "$time < $peer_time"))); then peer=$mode peer_time=$time; fi
        done
    done
}

# best NAME ARGUMENT...: the least of one of our figures over the rounds.
best() {
    local round time=1e30
    for ((round = 0; round < rounds; ++round)); do
        time=$(least "$time" "$(get "$1" "$(ours "${@:2}")")")
    done
    echo "$time"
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
    in_turns time_of "$1" ours "${@:4}"
    # Occlusion culling leaves things out from the fourth frame.
    theirs "$peer" "${@:4}" warm=0 frames=6 "picture=$folder/peer.png" >/dev/null
    ours "${@:4}" warm=0 frames=6 "picture=$folder/ours.png" >/dev/null
    ours "${@:4}" warm=0 frames=6 lod=0 occlusion=0 "picture=$folder/plain.png" >/dev/null
    row "$2" "$our_time" "$3" "pixels: ours $(difference ours), theirs $(difference peer)"
}

# limit TITLE NUMERATOR DENOMINATOR MOST
limit() {
    printf '%-58s %9.3f  at most %-4s %-6s  (%s / %s)\n' "$1" "$(calculate "$2 / $3")" "$4" \
        "$( (($(calculate "$2 / $3 <= $4"))) && echo met || echo MISSED)" "$2" "$3"
}
