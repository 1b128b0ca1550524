#include "gltf/accessor.hpp"

#include "gltf/bytes.hpp"
#include "gltf/document.hpp"
#include "gltf/limits.hpp"

namespace vergence::gltf {
namespace {

/// Calls `action` with a value of the C++ type that `type` stands for.
template <class Action>
auto with_component_type(ComponentType type, Action&& action) {
    switch (type) {
        case ComponentType::int8:
            return action(std::int8_t{});
        case ComponentType::uint8:
            return action(std::uint8_t{});
        case ComponentType::int16:
            return action(std::int16_t{});
        case ComponentType::uint16:
            return action(std::uint16_t{});
        case ComponentType::uint32:
            return action(std::uint32_t{});
        case ComponentType::float32:
            break;
    }
    return action(float{});
}

std::size_t element_size(const Accessor& accessor) {
    return accessor.components *
           with_component_type(accessor.type, [](auto component) { return sizeof component; });
}

ComponentType read_component_type(const Element& owner) {
    const Element type = owner.at("componentType");
    const std::size_t code = type.whole_number();
    if (code < 5120 || code > 5126 || code == 5124)
        type.invalid("{} is not a component type", code);
    return static_cast<ComponentType>(code);
}

std::size_t read_count(const Element& owner) {
    const Element count = owner.at("count");
    if (count.whole_number() > max_accessor_count) {
        count.refuse(ErrorCode::over_limit, fmt::format("{} is over the limit of {}",
                                                        count.whole_number(), max_accessor_count));
    }
    return count.whole_number();
}

/// Points `accessor` at the place that its source gives by "bufferView" and "byteOffset".
Accessor placed_in_view(Accessor accessor, const Document& document) {
    const BufferView& view = document.view(accessor.source.at("bufferView"));
    const std::size_t size = element_size(accessor);
    const std::size_t offset = accessor.source["byteOffset"].whole_number();
    accessor.stride = view.stride != 0 ? view.stride : size;
    if (accessor.stride < size) {
        accessor.source.invalid("its elements have {} bytes, but its view's stride is {}", size,
                                accessor.stride);
    }
    const std::size_t end =
        offset + (accessor.count == 0 ? 0 : (accessor.count - 1) * accessor.stride + size);
    if (end > view.bytes.size()) {
        accessor.source.invalid("it ends at byte {}, but its buffer view has {}", end,
                                view.bytes.size());
    }
    accessor.data = view.bytes.data() + offset;
    return accessor;
}

void apply_sparse(Accessor& accessor, const Element& sparse, Document& document) {
    const std::size_t size = element_size(accessor), count = read_count(sparse);
    if (count > accessor.count) {
        sparse.invalid("it replaces {} elements of {}", count, accessor.count);
    }
    const Element places = sparse.at("indices");
    const Accessor indices = placed_in_view(
        {.source = places, .count = count, .components = 1, .type = read_component_type(places)},
        document);
    const Accessor values = placed_in_view({.source = sparse.at("values"),
                                            .count = count,
                                            .components = accessor.components,
                                            .type = accessor.type},
                                           document);
    char* dense = document.allocate(accessor.count * size, accessor.source).data();
    for (std::size_t i = 0; i < accessor.count; ++i) {
        std::memcpy(dense + i * size, accessor.data + i * accessor.stride, size);
    }
    for (std::size_t i = 0; const std::uint32_t index : indices.read_indices()) {
        if (index >= accessor.count) {
            places.invalid("it replaces element {} of {}", index, accessor.count);
        }
        std::memcpy(dense + index * size, values.data + i++ * values.stride, size);
    }
    accessor.data = dense;
    accessor.stride = size;
}

}  // namespace

Accessor read_accessor(Document& document, const Element& source) {
    constexpr std::size_t components[] = {1, 2, 3, 4, 4, 9, 16};
    static constexpr char zeros[16 * sizeof(float)] = {};
    const std::size_t shape =
        source.at("type").choice({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"});
    Accessor accessor{.source = source,
                      .data = zeros,
                      .count = read_count(source),
                      .components = components[shape],
                      .type = read_component_type(source),
                      .normalized = source["normalized"].boolean()};
    if (source["bufferView"]) accessor = placed_in_view(accessor, document);
    if (const Element sparse = source["sparse"]) apply_sparse(accessor, sparse, document);
    return accessor;
}

const Accessor& Accessor::expect(std::size_t wanted, const Element& user) const {
    if (components != wanted) {
        user.invalid("its accessor must have {} components, but has {}", wanted, components);
    }
    return *this;
}

void Accessor::read_floats(void* destination, std::size_t width,
                           std::span<const std::uint32_t> chosen) const {
    with_component_type(type, [&]<class Component>(Component) {
        const bool is_share = normalized && std::is_integral_v<Component>;
        const float divisor =
            is_share ? static_cast<float>(std::numeric_limits<Component>::max()) : 1;
        const float lowest = is_share ? -1 : -infinity<>;
        const std::size_t total = chosen.empty() ? count : chosen.size();
        for (std::size_t i = 0; i < total; ++i) {
            const std::size_t index = chosen.empty() ? i : chosen[i];
            const char* from = data + index * stride;
            char* to = static_cast<char*>(destination) + i * width * sizeof(float);
            for (std::size_t part = 0; part < components; ++part) {
                auto value = static_cast<float>(load<Component>(from + part * sizeof(Component)));
                if constexpr (std::is_integral_v<Component>) {
                    value = scalar::max(value / divisor, lowest);
                } else if (!std::isfinite(value)) {
                    source.invalid("element {} is not finite", index);
                }
                std::memcpy(to + part * sizeof(float), &value, sizeof(float));
            }
        }
    });
}

std::vector<std::uint32_t> Accessor::read_indices() const {
    std::vector<std::uint32_t> indices(count);
    with_component_type(type, [&]<class Component>(Component) {
        if constexpr (std::is_unsigned_v<Component>) {
            for (std::size_t i = 0; i < count; ++i) indices[i] = load<Component>(data + i * stride);
        } else {
            source.invalid("indices must be unsigned integers");
        }
    });
    return indices;
}

}  // namespace vergence::gltf
