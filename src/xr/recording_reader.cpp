#include <algorithm>
#include <cerrno>
#include <fstream>

#include "core/json.hpp"
#include "core/paths.hpp"
#include "xr/recording_format.hpp"

namespace vergence {
namespace {

using recording::Decoder;
using recording::RecordKind;

constexpr std::uintmax_t max_recording_bytes = std::uintmax_t{16} << 30;
constexpr std::size_t max_late_records = 1024;

// A file's records in turn, with their checksums checked.
class RecordStream {
public:
    explicit RecordStream(const std::string& path)
        : path_(path), file_(to_path(path), std::ios::binary) {
        std::error_code error;
        size_ = std::filesystem::file_size(to_path(path), error);
        if (!error && !file_) error = {errno, std::generic_category()};
        if (error) fail(ErrorCode::unreadable_file, "cannot read '{}': {}", path, error.message());
        first_line_ = read(std::min<std::uintmax_t>(size_, 256));
        first_line_.resize(std::min(first_line_.find('\n'), first_line_.size()));
    }

    bool has_signature() const { return first_line_.starts_with(recording::signature); }

    void rewind() {
        offset_ = 0;
        if (!has_signature()) refuse("this is not a Vergence recording");
        Json::parse(first_line_, fmt::format("recording '{}'", path_));
        if (size_ > max_recording_bytes) {
            fail(ErrorCode::over_limit, "'{}' has {} bytes, and the limit is {}", path_, size_,
                 max_recording_bytes);
        }
        next_offset_ = std::min<std::uintmax_t>(first_line_.size() + 1, size_);
        file_.seekg(static_cast<std::streamoff>(next_offset_));
        next();
    }

    /// Empty after the last whole record.
    std::string_view body() const { return body_; }
    std::uintmax_t offset() const { return offset_; }
    bool was_cut() const { return offset_ < size_; }

    void next() {
        offset_ = next_offset_;
        body_.clear();
        recording::RecordHeader header;
        if (size_ - offset_ < sizeof header) return;
        std::memcpy(&header, read(sizeof header).data(), sizeof header);
        if (header.size != ~header.inverted_size || header.size == 0 ||
            header.size > recording::max_record_bytes) {
            refuse("the record's size is damaged");
        }
        if (size_ - offset_ - sizeof header < header.size) return;
        body_ = read(header.size);
        if (recording::checksum_of(body_) != header.checksum) {
            refuse("the record is damaged: its checksum does not match");
        }
        next_offset_ += sizeof header + header.size;
    }

    [[noreturn]] void refuse(std::string_view reason) const {
        fail(ErrorCode::invalid_file, "recording '{}', offset {}: {}", path_, offset_, reason);
    }

private:
    std::string read(std::size_t count) {
        std::string bytes(count, '\0');
        if (!file_.read(bytes.data(), static_cast<std::streamsize>(count))) {
            refuse("the file changed while it was being read");
        }
        return bytes;
    }

    std::string path_;
    std::ifstream file_;
    std::uintmax_t size_ = 0;
    std::uintmax_t offset_ = 0;
    std::uintmax_t next_offset_ = 0;
    std::string first_line_;
    std::string body_;
};

}  // namespace

struct RecordingReader::State {
    RecordStream stream;
    std::string note{};
    std::vector<std::string> recorded_names{};
    Frame recorded{};
    RecordedTurn turn{};
    std::size_t turns_left = 0;
    /// For each of the program's actions, its index in the recording, or the count of those.
    std::vector<std::size_t> sources{};
    std::vector<ActionPose> blank_poses{};

    bool is_at(RecordKind kind) const {
        return !stream.body().empty() && stream.body()[0] == static_cast<char>(kind);
    }

    void decode(Decoder& decoder) {
        recording::Fields fields(decoder);
        RecordKind kind{};
        Hand hand{};
        fields.choice(kind, RecordKind::parts);
        switch (kind) {
            case RecordKind::start:
                Decoder::require(recorded_names.empty(), "the actions are listed twice");
                return fields(note, recorded_names);
            case RecordKind::info:
                return fields(turn.info);
            case RecordKind::frame:
                fields(recorded);
                turn.late.clear();
                turn.lost_targets = false;
                Decoder::require(
                    !recorded.should_render || (turn.info.recommended_view_size.width > 0 &&
                                                turn.info.recommended_view_size.height > 0),
                    "a frame comes before the headset is described");
                return Decoder::require(recorded.actions.size() == recorded_names.size(),
                                        "a frame's actions are not those that were listed");
            case RecordKind::late:
                Decoder::require(turn.late.size() < max_late_records, "too many late poses");
                return fields(turn.late.emplace_back());
            case RecordKind::lost_targets:
                turn.lost_targets = true;
                return;
            case RecordKind::model:
                fields(hand);
                return fields(turn.controller_models[hand]);
            case RecordKind::parts:
                fields(hand);
                auto& model = turn.controller_models[hand];
                Decoder::require(model.has_value(), "a controller's parts come before its model");
                return fields(model->model_to_grip, model->parts);
        }
    }

    void take_record() {
        try {
            Decoder decoder{stream.body()};
            decode(decoder);
            Decoder::require(decoder.bytes.empty(), "the record is too long for what it holds");
        } catch (const Error& error) {
            stream.refuse(error.what());
        }
        stream.next();
    }

    void take_until_frame() {
        while (!stream.body().empty() && !is_at(RecordKind::frame)) take_record();
    }

    void match_actions(const RuntimeOptions& options) {
        for (const std::string& name : recording::names_of(options.actions)) {
            const auto index = static_cast<std::uint32_t>(sources.size());
            sources.push_back(std::ranges::find(recorded_names, name) - recorded_names.begin());
            if (sources.back() == recorded_names.size()) {
                options.log.warning(fmt::format("The action '{}' was not recorded.", name));
            }
            if (index > actions::vibration.index &&
                options.actions.all()[index].type == ActionType::pose) {
                blank_poses.push_back({{index}});
            }
        }
    }
};

bool is_recording(const std::string& path) {
    return RecordStream(path).has_signature();
}

RecordingReader::RecordingReader(const std::string& path, const RuntimeOptions& options)
    : state_(std::make_unique<State>(State{RecordStream(path)})) {
    RecordStream& stream = state_->stream;
    for (stream.rewind(); !stream.body().empty(); state_->take_record()) {
        if (state_->is_at(RecordKind::frame)) ++state_->turns_left;
    }
    if (state_->turns_left == 0) stream.refuse("it ends before its first frame");
    if (stream.was_cut()) {
        options.log.warning(fmt::format(
            "The recording '{}' was cut off at offset {}; its {} whole frames are used.", path,
            stream.offset(), state_->turns_left));
    }
    state_->match_actions(options);
    state_->recorded_names.clear();
    state_->turn = {};
    stream.rewind();
    state_->take_until_frame();
}

RecordingReader::~RecordingReader() = default;

const std::string& RecordingReader::note() const {
    return state_->note;
}

std::size_t RecordingReader::turns_left() const {
    return state_->turns_left;
}

const RecordedTurn& RecordingReader::turn() const {
    return state_->turn;
}

void RecordingReader::advance() {
    State& state = *state_;
    if (state.turns_left == 0) fail(ErrorCode::out_of_order, "the recording has no more frames");
    --state.turns_left;
    state.take_until_frame();
    state.take_record();
    // A description belongs to the frame after it, and everything else to the frame before.
    while (!state.stream.body().empty() && !state.is_at(RecordKind::frame) &&
           !state.is_at(RecordKind::info)) {
        state.take_record();
    }

    Frame& frame = state.turn.frame;
    frame = state.recorded;
    frame.actions.clear();
    for (const std::size_t source : state.sources) {
        const bool is_recorded = source < state.recorded.actions.size();
        frame.actions.push_back(is_recorded ? state.recorded.actions[source] : ActionStates{});
    }
    frame.poses = state.blank_poses;
    for (ActionPose& pose : frame.poses) {
        for (const ActionPose& recorded : state.recorded.poses) {
            if (recorded.action.index == state.sources[pose.action.index]) {
                pose.hands = recorded.hands;
            }
        }
    }
}

}  // namespace vergence
