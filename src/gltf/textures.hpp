// Textures, samplers and images.
#pragma once

#include <map>

#include <vergence/scene/prefab.hpp>

#include "gltf/document.hpp"

namespace vergence::gltf {

/// An image that has been found and measured, and that textures already point to.
struct PendingImage {
    Element source;
    std::string_view bytes;
    std::string name;
    std::size_t pixel_count = 0;
    std::shared_ptr<Image> image = std::make_shared<Image>();

    void decode() const;
};

/// Adds a file's textures to a prefab as they are asked for.
class Textures {
public:
    Textures(Document& document, Prefab& prefab);

    /// The place in the prefab of the texture that `index` names. `no_part` if it has no image.
    std::uint32_t add(const Element& index);
    const std::vector<PendingImage>& pending_images() const { return pending_; }

private:
    std::shared_ptr<const Image> image(const Element& index);

    Document& document_;
    Prefab& prefab_;
    std::vector<Element> textures_, images_;
    std::vector<Sampler> samplers_;
    std::vector<std::optional<std::uint32_t>> added_;
    std::vector<std::shared_ptr<const Image>> found_;
    std::map<std::pair<const char*, std::size_t>, std::shared_ptr<const Image>> by_bytes_;
    std::vector<PendingImage> pending_;
};

}  // namespace vergence::gltf
