#include "render/caster_changes.hpp"

#include <utility>

namespace vergence::render {

void CasterChanges::leave(std::uint32_t node) {
    const auto known = known_bounds_.find(node);
    if (known == known_bounds_.end()) {
        next_.is_anywhere = true;
    } else {
        touch(known->second);
    }
}

void CasterChanges::arrive(std::uint32_t node, const Sphere<World>& bounds) {
    constexpr std::size_t most_known = 4096;
    if (known_bounds_.size() > most_known) known_bounds_.clear();
    known_bounds_[node] = bounds;
    touch(bounds);
}

void CasterChanges::touch(const Sphere<World>& place) {
    next_.places.push_back(place);
    if (!is_finite(extend(place.center.xyz(), place.radius))) next_.is_anywhere = true;
}

void CasterChanges::end_frame() {
    if (!next_.is_anywhere && next_.places.empty()) return;
    next_.number = last_.number + 1;
    std::swap(last_, next_);
    next_.places.clear();
    next_.is_anywhere = false;
}

}  // namespace vergence::render
