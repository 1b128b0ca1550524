// Writing everything that a runtime says to a file, and reading it back.
#pragma once

#include <vergence/xr/runtime.hpp>

namespace vergence {

/// The same runtime, with all that it says appended to `path` as it happens, so a killed program
/// leaves a usable file. The first `wait_frame` replaces an earlier file. Its calls throw
/// `unwritable_file`. `note` is for whatever else the program needs in order to start a replay.
std::unique_ptr<Runtime> record(std::unique_ptr<Runtime> runtime, std::string path,
                                std::string note = {});

/// Whether the file starts as a recording does. Throws `unreadable_file`.
bool is_recording(const std::string& path);

struct LatePoses {
    Tracked<Head> head{};
    PerHand<HandState> hands{};
};

/// One turn of the loop.
struct RecordedTurn {
    RuntimeInfo info{};
    Frame frame{};
    std::vector<LatePoses> late{};  ///< What each `locate_late` gave.
    bool lost_targets = false;      ///< `acquire_targets` gave null.
    PerHand<std::optional<ControllerModel>> controller_models{};
};

class RecordingReader {
public:
    /// Checks the whole file, and throws `invalid_file` with the offset of a fault, `unsupported`
    /// or `over_limit`. A last record that was cut short is left out, with a warning. The frames
    /// will hold the states of `options.actions`.
    RecordingReader(const std::string& path, const RuntimeOptions& options);
    RecordingReader(const RecordingReader&) = delete;
    RecordingReader& operator=(const RecordingReader&) = delete;
    ~RecordingReader();

    const std::string& note() const;
    std::size_t turns_left() const;
    /// Moves on to the next turn. Throws `out_of_order` if none is left.
    void advance();
    /// Before the first `advance`, only its `info` is filled in.
    const RecordedTurn& turn() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
