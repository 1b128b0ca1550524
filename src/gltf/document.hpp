// A glTF file, opened and checked as far as its accessors.
#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include <vergence/core/log.hpp>
#include <vergence/math/axes.hpp>

#include "gltf/accessor.hpp"
#include "gltf/container.hpp"
#include "gltf/resources.hpp"

namespace vergence::gltf {

inline constexpr AxisChange to_house_axes(axes::gltf_camera, axes::house_world);

struct BufferView {
    std::string_view bytes;
    std::size_t stride = 0;  ///< Zero if elements are packed.
};

/// Memory that is handed out before it is allocated, so that a small file cannot demand much.
enum class Allowance : std::uint8_t { pixels, other };

/// Any number of threads may use it at once, except for `resources`.
class Document {
public:
    Document(std::string_view bytes, std::string name, Resources resources, Log log);

    Element root() const { return json_.root(); }
    Resources& resources() { return resources_; }
    /// These take the element that holds the index.
    const BufferView& view(const Element& index) const;
    const Accessor& accessor(const Element& index) const;

    /// Refuses `asker` if the model would grow past what its size allows.
    void reserve(std::size_t bytes, const Element& asker, Allowance allowance = Allowance::other);
    /// Zeroed, and reserved. It lasts as long as the document.
    std::span<char> allocate(std::size_t bytes, const Element& asker);
    void warn_once(const std::string& message);

private:
    void check_version() const;
    void check_extensions();

    std::string name_;
    std::size_t size_;
    Resources resources_;
    Log log_;
    Container container_;
    JsonDocument json_;
    std::vector<BufferView> views_;
    std::vector<Accessor> accessors_;

    std::array<std::atomic<std::size_t>, 2> reserved_{};
    std::mutex mutex_;
    std::deque<std::vector<char>> allocations_;
    std::set<std::string> warnings_;
};

/// Reads the buffers, and decodes the views that are compressed.
std::vector<BufferView> read_buffer_views(Document& document, const Container& container);

}  // namespace vergence::gltf
