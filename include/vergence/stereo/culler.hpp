// Decides once, for all views, which objects are drawn, at which detail and in which batch.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <vergence/stereo/view_volume.hpp>

namespace vergence {

inline constexpr std::size_t max_detail_levels = 12;

/// An object goes to a coarser level only this much beyond where it would come back.
inline constexpr float detail_hysteresis = 1.08F;

/// Objects that can be drawn together: one mesh, with one pipeline and one set of textures.
struct GroupDescription {
    struct Level {
        std::uint32_t triangles = 0;
        float error = 0;  ///< As a share of an object's bounding radius.
    };

    SmallList<Level, max_detail_levels> levels{Level{}};  ///< From the full mesh to the coarsest.
    std::uint32_t order = 0;  ///< Groups are drawn by this, and then from near to far.
    bool blended = false;     ///< Its objects are drawn last, one by one from far to near.
    bool casts_shadow = true;
};

/// One instanced draw.
struct Batch {
    static constexpr std::uint8_t every_view = 0xFF;

    std::uint32_t group = 0;
    std::uint32_t first = 0;  ///< In `BatchList::objects`.
    std::uint32_t count = 0;
    std::uint8_t level = 0;
    std::uint8_t view = every_view;  ///< Or the only view that sees any of these objects.
};

struct BatchList {
    std::vector<std::uint32_t> objects;
    std::vector<Batch> batches;
    std::size_t opaque_batches = 0;  ///< They come first.
};

enum class CullFor : std::uint8_t { picture, shadow };

/// Keeps objects in small blocks of neighbours, so that an unseen region costs almost nothing.
/// Objects and groups are named by the caller, with small numbers. A steady frame allocates
/// nothing.
class Culler {
public:
    Culler();
    Culler(Culler&&) noexcept;
    Culler& operator=(Culler&&) noexcept;
    ~Culler();

    /// Adds a group, or changes one.
    void set_group(std::uint32_t group, const GroupDescription& description);
    std::vector<std::uint32_t> objects_in(std::uint32_t group) const;

    /// The group must have been set, and the object must not be present.
    void insert(std::uint32_t object, std::uint32_t group, const Sphere<World>& bounds);
    /// The object must be present.
    void move(std::uint32_t object, const Sphere<World>& bounds);
    void erase(std::uint32_t object);

    /// Call it after the frame's changes and before its culls. Detail is decided from the head, so
    /// views never disagree: a level is used if its error is under `tolerance` times the distance.
    void start_frame(const Point<World>& head, float tolerance);
    /// Replaces what `list` holds.
    void cull(std::span<const ViewVolume> views, BatchList& list,
              CullFor purpose = CullFor::picture);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
