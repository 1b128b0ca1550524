// The bytes of a recording. One list of fields for each type serves both writing and reading.
//
// After the first line come records: a size, the same size with its bits inverted, a checksum, and
// then that many bytes, of which the first is the kind. The inverted size tells a damaged record
// from one that was cut short. Numbers are little-endian.
#pragma once

#include <bit>
#include <cstring>

#include <vergence/xr/recording.hpp>

#include "core/fail.hpp"
#include "xr/derive.hpp"

namespace vergence::recording {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::string_view signature = R"({"format": "vergence-recording")";
inline constexpr std::uint32_t max_record_bytes = 64 << 20;

enum class RecordKind : std::uint8_t { start, info, frame, late, lost_targets, model, parts };

struct RecordHeader {
    std::uint32_t size = 0;
    std::uint32_t inverted_size = 0;
    std::uint32_t checksum = 0;
};

/// FNV-1a.
inline std::uint32_t checksum_of(std::string_view bytes) {
    std::uint32_t hash = 2166136261U;
    for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 16777619U;
    return hash;
}

/// "set/name:type" for each action.
inline std::vector<std::string> names_of(const Actions& declared) {
    std::vector<std::string> names;
    for (const DeclaredAction& action : declared.all()) {
        names.push_back(declared.sets()[action.set.index].name + '/' + action.name + ':' +
                        name_of(action.type));
    }
    return names;
}

struct Encoder {
    static constexpr bool reads = false;
    std::string& bytes;

    void raw(void* data, std::size_t size) const { bytes.append(static_cast<char*>(data), size); }
    void require(bool /*holds*/, const char* /*fault*/) const {}
};

/// Throws `invalid_file`.
struct Decoder {
    static constexpr bool reads = true;
    std::string_view bytes;

    void raw(void* data, std::size_t size) {
        require(size <= bytes.size(), "the record is too short for what it holds");
        std::memcpy(data, bytes.data(), size);
        bytes.remove_prefix(size);
    }
    static void require(bool holds, const char* fault) {
        if (!holds) throw Error(ErrorCode::invalid_file, fault);
    }
};

template <class Coder>
class Fields {
public:
    explicit Fields(Coder& coder) : coder_(coder) {}

    /// An `Encoder` leaves the values as they are.
    template <class... Values>
    void operator()(Values&... values) {
        (field(values), ...);
    }

    template <class Enum>
    void choice(Enum& value, Enum last) {
        coder_.raw(&value, sizeof value);
        coder_.require(value <= last, "it holds a kind or state that does not exist");
    }

private:
    template <class Number>
        requires std::is_arithmetic_v<Number>
    void field(Number& value) {
        coder_.raw(&value, sizeof value);
        if constexpr (std::is_floating_point_v<Number>) {
            coder_.require(scalar::is_finite(value), "it holds a number that is not finite");
        }
    }

    template <class Value>
    void set(Value& target, const Value& value) {
        if constexpr (Coder::reads) target = value;
    }

    template <class... Flags>
    void flags(Flags&... values) {
        std::uint8_t bits = 0;
        int bit = 0;
        ((bits |= static_cast<std::uint8_t>((values ? 1 : 0) << bit++)), ...);
        field(bits);
        bit = 0;
        (set(values, (bits >> bit++ & 1) != 0), ...);
    }

    std::uint32_t count(std::size_t size, std::size_t limit) {
        auto value = static_cast<std::uint32_t>(size);
        field(value);
        coder_.require(value <= limit, "it holds a list that is too long");
        if constexpr (Coder::reads) {
            coder_.require(value <= coder_.bytes.size(), "it holds a list that is too long");
        }
        return value;
    }

    template <class Item>
    void list(std::vector<Item>& items, std::size_t limit) {
        items.resize(count(items.size(), limit));
        for (Item& item : items) field(item);
    }

    void field(std::string& text) {
        text.resize(count(text.size(), max_record_bytes));
        coder_.raw(text.data(), text.size());
    }
    void field(std::vector<Vec2>& corners) { list(corners, 1 << 20); }
    template <class Item>
    void field(std::vector<Item>& items) {
        list(items, 4096);
    }
    template <class Item>
    void field(PerHand<Item>& items) {
        (*this)(items.left, items.right);
    }
    template <class Item>
    void field(std::optional<Item>& item) {
        bool is_there = item.has_value();
        flags(is_there);
        if (is_there != item.has_value()) item = is_there ? std::optional(Item{}) : std::nullopt;
        if (item) field(*item);
    }
    void field(PerView<View>& views) {
        const std::uint32_t size = count(views.size(), max_views);
        if (size != views.size()) views.clear();
        while (views.size() < size) views.push_back({});
        for (View& view : views) {
            Tangents& edges = view.tangents;
            (*this)(view.eye_to_head, edges.left, edges.right, edges.down, edges.up);
        }
        coder_.require(views.empty() || is_usable(views), "it holds a view with no area");
    }

    void field(Hand& hand) { choice(hand, Hand::right); }
    void field(Duration& duration) {
        double value = duration.seconds();
        field(value);
        coder_.require(value >= 0, "it holds a negative time");
        set(duration, seconds(value));
    }
    void field(Vec2& v) { (*this)(v.x, v.y); }
    template <Kind K, class In>
    void field(Spatial<K, In>& v) {
        (*this)(v.x, v.y, v.z);
    }
    template <class From, class To>
    void field(Pose<From, To>& pose) {
        (*this)(pose.position, pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
        coder_.require(is_usable(pose), "it holds a rotation that is not of unit length");
    }
    template <class Space>
    void field(Tracked<Space>& pose) {
        (*this)(static_cast<Pose<Space, Stage>&>(pose), pose.velocity, pose.angular_velocity);
        choice(pose.tracking, Tracking::tracked);
    }
    void field(HandState& hand) { (*this)(hand.grip, hand.aim); }
    void field(HandSkeleton& skeleton) {
        for (JointState& joint : skeleton.joints) {
            (*this)(static_cast<Pose<Model, Stage>&>(joint), joint.radius);
        }
    }
    void field(Tracker& tracker) { (*this)(tracker.role, tracker.pose); }
    void field(LatePoses& poses) { (*this)(poses.head, poses.hands); }

    // Most actions are at rest most of the time, and then take one byte.
    void field(ActionState<Vec2>& state) {
        bool has_numbers = state.value != Vec2{} || state.delta != Vec2{};
        flags(state.active, state.changed, state.down, state.pressed, state.released, has_numbers);
        if (has_numbers) return (*this)(state.value, state.delta);
        set(state.value, {});
        set(state.delta, {});
    }
    void field(ActionStates& states) { (*this)(states.hands, states.any); }
    void field(ActionPose& pose) { (*this)(pose.action.index, pose.hands); }
    void field(Event& event) {
        choice(event.type, EventType::quit);
        (*this)(event.hand, event.new_to_old);
    }

    void field(Frame& frame) {
        choice(frame.state, SessionState::focused);
        flags(frame.should_render);
        (*this)(frame.time, frame.delta, frame.period, frame.missed, frame.head, frame.views,
                frame.hands, frame.profiles, frame.skeletons, frame.gaze, frame.trackers,
                frame.actions, frame.poses, frame.events);
        coder_.require(!frame.should_render || (frame.is_shown() && !frame.views.empty()),
                       "it holds a frame to render that has nothing to show");
    }

    void field(RuntimeInfo& info) {
        choice(info.reference_space, ReferenceSpace::local);
        choice(info.view_configuration, ViewConfiguration::quad);
        choice(info.blend_mode, BlendMode::alpha);
        Capabilities& can = info.capabilities;
        flags(can.depth, can.visibility_mask, can.hand_joints, can.eye_gaze, can.trackers,
              can.controller_models, can.quad_layers, can.cylinder_layers);
        PixelSize& size = info.recommended_view_size;
        (*this)(info.runtime, info.headset, size.width, size.height, info.play_area,
                info.refresh_rate, info.refresh_rates, info.extensions);
        coder_.require(size.width <= max_image_side && size.height <= max_image_side,
                       "it holds a view size that is too large");
        list(info.masks.hidden, max_views);
        list(info.masks.visible, max_views);
        list(info.masks.outlines, max_views);
        for (const HiddenArea& area : info.masks.hidden) {
            coder_.require(area.size() % 3 == 0, "it holds a mask that is not whole triangles");
        }
    }

    void field(ControllerPart& part) {
        flags(part.visible);
        (*this)(part.node, part.parent, part.pose);
    }
    void field(ControllerModel& model) {
        (*this)(model.id, model.glb, model.model_to_grip, model.parts);
    }

    Coder& coder_;
};

}  // namespace vergence::recording
