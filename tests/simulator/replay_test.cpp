#include <vergence/simulator/replay.hpp>

#include <vergence/core/files.hpp>
#include <vergence/simulator/simulator.hpp>
#include <vergence/xr/recording.hpp>

#include "support/errors.hpp"
#include "support/folders.hpp"

namespace vergence {
namespace {

const Log unheard{[](Severity, std::string_view) {}};

std::vector<RecordedTurn> take_turns(Runtime& runtime, std::size_t count) {
    std::vector<RecordedTurn> turns(count);
    for (RecordedTurn& turn : turns) {
        turn.frame = runtime.wait_frame();
        turn.info = runtime.info();
        for (const Hand hand : both_hands) {
            if (const auto* model = runtime.controller_model(hand)) {
                turn.controller_models[hand] = *model;
            }
        }
    }
    return turns;
}

std::vector<RecordedTurn> record_tour(const std::string& path, RuntimeOptions options = {}) {
    const Script tour = load_script(test::source_file("tests/simulator/samples/tour.json"));
    const auto runtime = record(
        std::make_unique<Simulator>(SimulatorOptions{.script = tour}, std::move(options)), path);
    return take_turns(*runtime, 24);
}

TEST(Replay, GivesEveryFrameAgainExactly) {
    const test::ScratchFolder folder;
    const auto recorded = record_tour(folder.file("a"));
    Replay replay({folder.file("a")});
    EXPECT_EQ(replay.info().headset, "Meta Quest 3");
    const auto replayed = take_turns(replay, recorded.size());
    for (std::size_t i = 0; i < recorded.size(); ++i) {
        EXPECT_TRUE(replayed[i].frame == recorded[i].frame) << i;
        EXPECT_TRUE(replayed[i].info == recorded[i].info) << i;
        EXPECT_TRUE(replayed[i].controller_models == recorded[i].controller_models) << i;
    }
    EXPECT_TRUE(replay.is_finished());
    EXPECT_TRUE(replay.wait_frame().has(EventType::quit));
}

// A runtime whose late prediction differs from its early one.
class Drifting final : public Backend {
public:
    Drifting() : Backend({}) { mutable_info().recommended_view_size = {8, 8}; }
    std::string_view name() const override { return "drifting"; }
    void request_quit() override {}

private:
    void read_frame(Frame& reading) override {
        reading.state = SessionState::focused;
        reading.should_render = true;
        reading.views = {View{}};
        reading.head.tracking = Tracking::tracked;
    }
    void read_late(Tracked<Head>& head, PerHand<HandState>& /*hands*/) override {
        head.position.x = ++drift_;
        head.tracking = Tracking::inferred;
    }
    const ViewTargets* acquire(const TargetShape& /*shape*/) override { return nullptr; }
    void present(const Submission& /*submission*/) override {}
    void pulse(Hand /*hand*/, const Vibration& /*vibration*/) override {}

    float drift_ = 0;
};

TEST(Replay, GivesTheLatePosesThatWereDrawn) {
    const test::ScratchFolder folder;
    const auto late_positions = [](Runtime& runtime) {
        std::vector<float> positions;
        for (int turn = 0; turn < 3; ++turn) {
            LatePoses late;
            EXPECT_EQ(runtime.wait_frame().head.position.x, 0);
            runtime.locate_late(late.head, late.hands);
            positions.push_back(late.head.position.x);
        }
        return positions;
    };
    late_positions(*record(std::make_unique<Drifting>(), folder.file("a"), "a note"));
    Replay replay({folder.file("a")});
    EXPECT_EQ(replay.note(), "a note");
    EXPECT_EQ(late_positions(replay), (std::vector<float>{1, 2, 3}));
}

TEST(Replay, MatchesActionsByName) {
    const test::ScratchFolder folder;
    const ActionDescription jump{.name = "jump", .bindings = {{"/user/hand/right/input/a/click"}}};
    RuntimeOptions then;
    then.actions.add_button(jump);
    record_tour(folder.file("a"), then);

    std::string warnings;
    RuntimeOptions now{.log = {[&](Severity, std::string_view text) { warnings += text; }}};
    const ButtonAction duck = now.actions.add_button({.name = "duck"});
    const ButtonAction moved_jump = now.actions.add_button(jump);
    Replay replay({folder.file("a")}, now);
    const Frame frame = take_turns(replay, 4).back().frame;
    EXPECT_TRUE(frame.input(moved_jump).pressed);
    EXPECT_FALSE(frame.input(duck).active);
    EXPECT_EQ(warnings, "The action 'default/duck:button' was not recorded.");
}

TEST(Replay, AFileCutAnywhereReplaysUpToTheCut) {
    const test::ScratchFolder folder;
    const auto recorded = record_tour(folder.file("a"));
    const std::string bytes = read_file(folder.file("a"), 1 << 20);
    std::size_t most = 0;
    for (std::size_t size = bytes.size() / 3; size < bytes.size(); size += 397) {
        RecordingReader reader(folder.write("cut", bytes.substr(0, size)), {.log = unheard});
        EXPECT_GE(reader.turns_left(), most);
        most = reader.turns_left();
        while (reader.turns_left() > 0) reader.advance();
        EXPECT_TRUE(reader.turn().frame == recorded[most - 1].frame);
    }
    EXPECT_GE(most, recorded.size() - 1);
}

TEST(Replay, DamageIsRefusedWithItsOffset) {
    const test::ScratchFolder folder;
    record_tour(folder.file("a"));
    const std::string bytes = read_file(folder.file("a"), 1 << 20);
    const auto is_refused = [&](ErrorCode code, const std::string& words, const std::string& file) {
        return test::fails_with(code, words, [&] { Replay({folder.write("bad", file)}); });
    };
    const std::size_t start = bytes.find('\n') + 1;
    for (std::size_t at = start; at < bytes.size(); at += at < start + 16 ? 1 : 499) {
        std::string damaged = bytes;
        damaged[at] ^= 0x10;
        const std::string offset = at < start + 16 ? std::to_string(start) + ": " : "";
        EXPECT_TRUE(is_refused(ErrorCode::invalid_file, ", offset " + offset, damaged)) << at;
    }
    EXPECT_TRUE(is_refused(ErrorCode::invalid_file, "not a Vergence recording", "{}"));
    EXPECT_TRUE(is_refused(ErrorCode::invalid_file, "before its first frame", bytes.substr(0, 60)));
    EXPECT_TRUE(is_refused(ErrorCode::unsupported, "version 2",
                           R"({"format": "vergence-recording", "version": 2})"));
}

TEST(Recording, AnEarlierFileStaysUntilThereIsAFrame) {
    const test::ScratchFolder folder;
    record(std::make_unique<Simulator>(), folder.write("a", "earlier"));
    EXPECT_EQ(read_file(folder.file("a"), 100), "earlier");
    EXPECT_TRUE(test::fails_with(ErrorCode::unwritable_file, "No such file", [&] {
        record(std::make_unique<Simulator>(), folder.file("missing/a"))->wait_frame();
    }));
}

}  // namespace
}  // namespace vergence
