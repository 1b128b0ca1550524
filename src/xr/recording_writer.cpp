#include <cerrno>
#include <fstream>

#include "core/paths.hpp"
#include "xr/recording_format.hpp"

namespace vergence {
namespace {

class Recorder final : public Runtime {
public:
    Recorder(std::unique_ptr<Runtime> runtime, std::string path, std::string note)
        : runtime_(std::move(runtime)), path_(std::move(path)), note_(std::move(note)) {}

    const Frame& wait_frame() override {
        const Frame& frame = runtime_->wait_frame();
        if (!file_.is_open()) start();
        if (info_ != info()) {
            info_ = info();
            append(RecordKind::info, info());
        }
        append(RecordKind::frame, frame);
        return frame;
    }

    const ViewTargets* acquire_targets(TargetLayout layout, PixelSize view_size) override {
        const ViewTargets* targets = runtime_->acquire_targets(layout, view_size);
        if (targets == nullptr) append(RecordKind::lost_targets);
        return targets;
    }

    void locate_late(Tracked<Head>& head, PerHand<HandState>& hands) override {
        runtime_->locate_late(head, hands);
        append(RecordKind::late, LatePoses{head, hands});
    }

    // The file is large, so it is written only when it changes.
    const ControllerModel* controller_model(Hand hand) override {
        const ControllerModel* model = runtime_->controller_model(hand);
        std::optional<ControllerModel>& written = models_[hand];
        if (!file_.is_open() || (model == nullptr && !written)) return model;
        if (model == nullptr || !written || model->id != written->id) {
            written = model != nullptr ? std::optional(*model) : std::nullopt;
            append(RecordKind::model, hand, written);
        } else if (model->parts != written->parts ||
                   model->model_to_grip != written->model_to_grip) {
            written->parts = model->parts;
            written->model_to_grip = model->model_to_grip;
            append(RecordKind::parts, hand, model->model_to_grip, model->parts);
        }
        return model;
    }

    std::string_view name() const override { return runtime_->name(); }
    const RuntimeInfo& info() const override { return runtime_->info(); }
    const Actions& actions() const override { return runtime_->actions(); }
    void submit(const Submission& submission) override { runtime_->submit(submission); }
    void request_quit() override { runtime_->request_quit(); }
    void set_active(ActionSet set, bool active) override { runtime_->set_active(set, active); }
    void vibrate(Hand hand, const Vibration& vibration) override {
        runtime_->vibrate(hand, vibration);
    }
    bool request_refresh_rate(float hertz) override {
        return runtime_->request_refresh_rate(hertz);
    }

private:
    using RecordKind = recording::RecordKind;

    void start() {
        file_.open(to_path(path_), std::ios::binary);
        write(std::string(recording::signature) + ", \"version\": 1}\n");
        append(RecordKind::start, note_, recording::names_of(actions()));
    }

    template <class... Values>
    void append(RecordKind kind, const Values&... values) {
        recording::RecordHeader header;
        bytes_.assign(sizeof header, '\0');
        bytes_ += static_cast<char>(kind);
        recording::Encoder encoder{bytes_};
        recording::Fields fields(encoder);
        fields(const_cast<Values&>(values)...);

        const std::string_view body = std::string_view(bytes_).substr(sizeof header);
        if (body.size() > recording::max_record_bytes) {
            fail(ErrorCode::over_limit, "a record of '{}' would have {} bytes, and the limit is {}",
                 path_, body.size(), recording::max_record_bytes);
        }
        const auto size = static_cast<std::uint32_t>(body.size());
        header = {size, ~size, recording::checksum_of(body)};
        std::memcpy(bytes_.data(), &header, sizeof header);
        write(bytes_);
    }

    void write(std::string_view bytes) {
        if (file_.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush()) return;
        fail(ErrorCode::unwritable_file, "cannot write '{}': {}", path_,
             std::generic_category().message(errno));
    }

    std::unique_ptr<Runtime> runtime_;
    std::string path_;
    std::string note_;
    std::ofstream file_;
    std::string bytes_;
    std::optional<RuntimeInfo> info_;
    PerHand<std::optional<ControllerModel>> models_;
};

}  // namespace

std::unique_ptr<Runtime> record(std::unique_ptr<Runtime> runtime, std::string path,
                                std::string note) {
    return std::make_unique<Recorder>(std::move(runtime), std::move(path), std::move(note));
}

}  // namespace vergence
