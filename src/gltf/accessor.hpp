// Typed arrays within buffers.
#pragma once

#include "gltf/element.hpp"

namespace vergence::gltf {

class Document;

enum class ComponentType : std::uint16_t {
    int8 = 5120,
    uint8 = 5121,
    int16 = 5122,
    uint16 = 5123,
    uint32 = 5125,
    float32 = 5126,
};

/// Every element is known to lie within its buffer.
struct Accessor {
    Element source;
    const char* data = nullptr;
    std::size_t stride = 0;
    std::size_t count = 0;
    std::size_t components = 0;
    ComponentType type = ComponentType::float32;
    bool normalized = false;

    /// Refuses `user` unless each element has `wanted` components.
    const Accessor& expect(std::size_t wanted, const Element& user) const;

    /// Writes the elements that `chosen` lists, or all if it is empty, `width` floats apart.
    /// Refuses a number that is not finite.
    void read_floats(void* destination, std::size_t width,
                     std::span<const std::uint32_t> chosen = {}) const;

    /// For values that are made of floats alone. What the accessor lacks is as in `blank`.
    template <class Value>
    std::vector<Value> read(std::span<const std::uint32_t> chosen = {}, Value blank = {}) const {
        std::vector<Value> values(chosen.empty() ? count : chosen.size(), blank);
        constexpr std::size_t float_size = sizeof(float);
        read_floats(values.data(), sizeof(Value) / float_size, chosen);
        return values;
    }

    std::vector<std::uint32_t> read_indices() const;
};

/// A sparse accessor is filled in here, so that it reads like any other.
Accessor read_accessor(Document& document, const Element& source);

}  // namespace vergence::gltf
