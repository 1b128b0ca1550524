// Buttons and axes by path, for a runtime that has to apply the bindings itself.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include <vergence/xr/actions.hpp>
#include <vergence/xr/frame.hpp>

namespace vergence {

/// Paths that name one physical input agree, as on a real controller: "trigger" is "trigger/value",
/// a click follows its value past half way, and "thumbstick/x" is part of "thumbstick".
class RawInputs {
public:
    /// A button or value uses only `x`. Throws `bad_argument` for a malformed path, a pose or an
    /// output.
    void set(std::string_view path, Vec2 value);
    /// What a binding to `path` reads for an action of this type. A button reads 0 or 1.
    Vec2 read(std::string_view path, ActionType type) const;
    /// Changes with every `set`.
    std::uint64_t revision() const { return revision_; }

private:
    struct Source {
        Vec2 value{};
        std::map<std::string, float, std::less<>> components{};  // Click, touch and force.
    };
    std::map<std::string, Source, std::less<>> sources_;
    std::uint64_t revision_ = 0;
};

/// Whether it is a button, value or axis.
constexpr bool has_state(ActionType type) {
    return type != ActionType::pose && type != ActionType::haptic;
}

/// The type in which a runtime should read the action: a button with a threshold is a value.
ActionType read_as(const DeclaredAction& action);

/// Applies one declaration to one set of inputs. Paths are looked at only when something changes.
class BoundInputs {
public:
    /// Fills in `reading.actions` and `reading.poses`, with the sets layered. The hands and their
    /// profiles must be filled in already; a hand whose grip is lost gives nothing.
    void apply(const Actions& declared, const std::vector<bool>& active_sets,
               const RawInputs& inputs, Frame& reading);

private:
    struct Live {
        std::uint32_t action;
        Hand hand;
        std::string_view path;
        std::string_view source;
        PoseAction followed;  ///< Null unless the action is a pose.
        Vec2 value{};
    };

    void resolve(const Actions& declared);

    std::vector<bool> active_sets_;
    PerHand<std::string> profiles_;
    std::optional<std::uint64_t> revision_;
    std::vector<Live> live_;
};

}  // namespace vergence
