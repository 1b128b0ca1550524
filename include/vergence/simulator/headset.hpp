// The geometry of a simulated headset: built-in profiles of real ones, and files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <vergence/core/view_targets.hpp>

namespace vergence {

struct Headset {
    std::string name{};  ///< For people, such as "Meta Quest 3".
    double refresh_hz = 90;
    PixelSize view_size{};
    /// One; or left and right; or those two and then their narrower insets.
    PerView<View> views{};
    /// One for each view, any of which may be empty.
    std::vector<HiddenArea> hidden_areas{};
    /// Whether the room can show behind the picture, for mixed reality.
    bool see_through = false;

    friend bool operator==(const Headset&, const Headset&) = default;
};

inline constexpr std::string_view default_headset_name = "quest3";

/// The names of the built-in profiles, sorted.
std::vector<std::string_view> headset_names();

/// A built-in profile, or else a file. An unknown name throws `unreadable_file` and lists the known
/// ones.
Headset load_headset(std::string_view name_or_path = default_headset_name);

/// `name` is for messages. Throws `invalid_file`, `unsupported` or `over_limit`.
Headset parse_headset(std::string_view json, std::string_view name);

/// Measured from the head, to the edges of the frusta. The hidden area is not taken off.
struct FieldOfView {
    Angle horizontal{};
    Angle vertical{};  ///< The mean of both eyes.
    Angle diagonal{};  ///< Between opposite outer corners, the short way round.
    Angle overlap{};   ///< The part of `horizontal` that both eyes see.
};

FieldOfView field_of_view(const Headset& headset);

/// In metres. Zero for a single view.
float eye_distance(const Headset& headset);

/// Rounds off a view's corners until exactly `share` of it, from 0 to 1, is hidden. The shape is
/// centred on the lens's axis, so the wider side of an asymmetric view loses more.
HiddenArea rounded_hidden_area(const Tangents& view, float share);

/// The triangles' area over the view's.
float hidden_share(const HiddenArea& area, const Tangents& view);

}  // namespace vergence
