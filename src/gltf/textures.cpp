#include "gltf/textures.hpp"

namespace vergence::gltf {
namespace {

Wrap read_wrap(const Element& wrap) {
    switch (wrap.whole_number(10497)) {
        case 10497:
            return Wrap::repeat;
        case 33071:
            return Wrap::clamp;
        case 33648:
            return Wrap::mirror;
        default:
            wrap.invalid("{} is not a wrapping mode", wrap.whole_number());
    }
}

std::pair<Filter, MipFilter> read_filter(const Element& filter) {
    switch (filter.whole_number(9987)) {
        case 9728:
            return {Filter::nearest, MipFilter::none};
        case 9729:
            return {Filter::linear, MipFilter::none};
        case 9984:
            return {Filter::nearest, MipFilter::nearest};
        case 9985:
            return {Filter::linear, MipFilter::nearest};
        case 9986:
            return {Filter::nearest, MipFilter::linear};
        case 9987:
            return {Filter::linear, MipFilter::linear};
        default:
            filter.invalid("{} is not a filter", filter.whole_number());
    }
}

Sampler read_sampler(const Element& sampler) {
    const auto [minify, mipmaps] = read_filter(sampler["minFilter"]);
    return {read_filter(sampler["magFilter"]).first, minify, mipmaps, read_wrap(sampler["wrapS"]),
            read_wrap(sampler["wrapT"])};
}

}  // namespace

void PendingImage::decode() const {
    *image = source.blame([&] { return decode_image(bytes, name); });
}

Textures::Textures(Document& document, Prefab& prefab)
    : document_(document),
      prefab_(prefab),
      textures_(document.root()["textures"].items()),
      images_(document.root()["images"].items()),
      added_(textures_.size()),
      found_(images_.size()) {
    for (const Element& sampler : document.root()["samplers"].items()) {
        samplers_.push_back(read_sampler(sampler));
    }
}

std::uint32_t Textures::add(const Element& index) {
    const std::uint32_t place = index.index(textures_.size(), "textures");
    std::optional<std::uint32_t>& added = added_[place];
    if (added) return *added;
    const Element& texture = textures_[place];
    const Element webp = texture.extension("EXT_texture_webp")["source"];
    const Element source = webp ? webp : texture["source"], sampler = texture["sampler"];
    if (!source) return added.emplace(no_part);
    prefab_.textures.push_back(
        {image(source),
         sampler ? samplers_[sampler.index(samplers_.size(), "samplers")] : Sampler{}});
    return added.emplace(static_cast<std::uint32_t>(prefab_.textures.size() - 1));
}

std::shared_ptr<const Image> Textures::image(const Element& index) {
    const std::uint32_t place = index.index(images_.size(), "images");
    if (found_[place]) return found_[place];
    const Element& source = images_[place];
    const Element uri = source["uri"];
    const std::string_view bytes =
        uri ? document_.resources().read(uri) : document_.view(source.at("bufferView")).bytes;
    std::shared_ptr<const Image>& shared = by_bytes_[{bytes.data(), bytes.size()}];
    if (!shared) {
        const bool is_file = uri && !uri.text().starts_with("data:");
        const std::string name(is_file ? uri.text() : source["name"].text("embedded data"));
        const ImageSize size = source.blame([&] { return measure_image(bytes, name); });
        const std::size_t pixel_count = std::size_t{size.width} * size.height;
        document_.reserve(pixel_count * sizeof(Pixel), source, Allowance::pixels);
        shared = pending_.emplace_back(PendingImage{source, bytes, name, pixel_count}).image;
    }
    return found_[place] = shared;
}

}  // namespace vergence::gltf
