#include "gltf/document.hpp"

#include <algorithm>

#include "gltf/limits.hpp"

namespace vergence::gltf {
namespace {

constexpr std::string_view supported_extensions[] = {
    "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression", "EXT_texture_webp",
    "KHR_draco_mesh_compression", "KHR_lights_punctual",     "KHR_materials_emissive_strength",
    "KHR_materials_unlit",        "KHR_mesh_quantization",   "KHR_texture_transform"};

/// Such as "KHR_a, KHR_b".
std::string unsupported_among(const Element& extensions) {
    std::set<std::string_view> unsupported;
    for (const Element& extension : extensions.items()) unsupported.insert(extension.text());
    for (const std::string_view name : supported_extensions) unsupported.erase(name);
    std::string names;
    for (const std::string_view name : unsupported) names.append(names.empty() ? "" : ", ") += name;
    return names;
}

}  // namespace

Document::Document(std::string_view bytes, std::string name, Resources resources, Log log)
    : name_(std::move(name)),
      size_(bytes.size()),
      resources_(std::move(resources)),
      log_(std::move(log)),
      container_(open_container(bytes, name_)),
      json_(container_.json, name_) {
    check_version();
    check_extensions();
    views_ = read_buffer_views(*this, container_);
    for (const Element& accessor : root()["accessors"].items()) {
        accessors_.push_back(read_accessor(*this, accessor));
    }
}

void Document::check_version() const {
    const Element asset = root().at("asset");
    const Element version = asset.at("version"), least = asset["minVersion"];
    const auto refuse = [](const Element& wanted) {
        wanted.refuse(ErrorCode::unsupported,
                      fmt::format("it needs glTF {}; export it as glTF 2.0", wanted.text()));
    };
    if (!version.text().starts_with("2.")) refuse(version);
    if (least.text("2.0") != "2.0") refuse(least);
}

void Document::check_extensions() {
    const Element required = root()["extensionsRequired"];
    if (const std::string names = unsupported_among(required); !names.empty()) {
        required.refuse(ErrorCode::unsupported,
                        fmt::format("there is no support for {}; export the model without", names));
    }
    if (const std::string names = unsupported_among(root()["extensionsUsed"]); !names.empty()) {
        warn_once(fmt::format("it is shown without {}, for which there is no support", names));
    }
}

const BufferView& Document::view(const Element& index) const {
    return views_[index.index(views_.size(), "bufferViews")];
}

const Accessor& Document::accessor(const Element& index) const {
    return accessors_[index.index(accessors_.size(), "accessors")];
}

void Document::reserve(std::size_t bytes, const Element& asker, Allowance allowance) {
    const bool is_pixels = allowance == Allowance::pixels;
    const std::size_t read = size_ + resources_.file_bytes_read();
    const std::size_t limit = std::min(
        max_model_bytes, (is_pixels ? free_pixel_bytes : free_other_bytes) + max_growth * read);
    const std::size_t before = reserved_[static_cast<std::size_t>(allowance)].fetch_add(bytes);
    if (before + bytes <= limit) return;
    asker.refuse(
        ErrorCode::over_limit,
        fmt::format("the model's {} would take over {} MiB, the limit for {} bytes of files",
                    is_pixels ? "images" : "geometry, nodes and keys", limit / mebibyte, read));
}

std::span<char> Document::allocate(std::size_t bytes, const Element& asker) {
    reserve(bytes, asker);
    std::vector<char> block(bytes);
    const std::scoped_lock lock(mutex_);
    return allocations_.emplace_back(std::move(block));
}

void Document::warn_once(const std::string& message) {
    const std::scoped_lock lock(mutex_);
    if (warnings_.insert(message).second) log_.warning(fmt::format("'{}': {}", name_, message));
}

}  // namespace vergence::gltf
