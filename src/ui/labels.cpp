#include "ui/labels.hpp"

#include <algorithm>
#include <cmath>

#include "core/fail.hpp"
#include "shaders/label.hpp"

namespace vergence::ui {
namespace {

// In ems.
constexpr float line_spacing = 1.25F;
constexpr float middle_of_capitals = 0.36F;

void add_glyph(Mesh& mesh, const GlyphAtlas::Cell& cell, const Vec2& pen, float metres_per_texel) {
    if (cell.size.x == 0 || cell.size.y == 0) return;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vec2 corner : {Vec2{0, 1}, Vec2{1, 1}, Vec2{1, 0}, Vec2{0, 0}}) {
        const Vec2 inside = corner * cell.size;
        const Vec2 at = (pen + cell.from_pen + Vec2{inside.x, -inside.y}) * metres_per_texel;
        mesh.positions.push_back({at.x, 0, at.y});
        mesh.uv0.push_back(cell.corner + inside);
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
}

}  // namespace

Labels::~Labels() {
    for (const auto& [index, label] : labels_) {
        if (scene_.contains(label.node)) scene_.remove(label.node);
    }
}

Mesh Labels::lay_out(std::string_view text, const Label& label) {
    constexpr float em = GlyphAtlas::texels_per_em;
    const float share_to_the_left = static_cast<float>(label.align) / 2;
    const auto breaks = static_cast<float>(std::ranges::count(text, '\n'));
    float baseline = (breaks * line_spacing / 2 - middle_of_capitals) * em;

    Mesh mesh;
    for (std::size_t start = 0; start < text.size(); baseline -= line_spacing * em) {
        std::string words(text.substr(start, text.find('\n', start) - start));
        start += words.size() + 1;
        std::erase(words, '\r');
        std::ranges::replace(words, '\t', ' ');
        const TextLine line = label.atlas->typeface().shape(words);
        for (const auto& [glyph, pen] : line.glyphs) {
            add_glyph(mesh, label.atlas->cell(glyph),
                      pen + Vec2{-line.width * share_to_the_left, baseline}, label.size / em);
        }
    }
    label.atlas->publish();
    return mesh;
}

void Labels::show(Node node, Mesh mesh) {
    if (mesh.positions.empty()) return scene_.set_mesh(node, {});
    if (const MeshId shown = scene_.mesh_of(node)) return scene_.replace(shown, std::move(mesh));
    const MeshId added = scene_.add(
        std::make_shared<const PreparedMesh>(std::move(mesh), PreparedMesh::Use::changing));
    scene_.set_mesh(node, added);
    scene_.release(added);
}

Node Labels::add(std::string_view text, const LabelDescription& description, const Font& font) {
    if (!(description.size > 0 && std::isfinite(description.size))) {
        fail(ErrorCode::bad_argument, "a label's size must be finite and above 0, not {}",
             description.size);
    }
    GlyphAtlas& atlas = atlases_.try_emplace(font.bytes().data(), scene_, font).first->second;
    Label label{{}, &atlas, description.size, description.align, std::string(text)};
    Mesh mesh = lay_out(text, label);

    const Node node = label.node = scene_.add_node({.position = description.position,
                                                    .rotation = description.rotation,
                                                    .parent = description.parent,
                                                    .name = "label"});
    const MaterialId ink = scene_.add(Material{.base_color = description.color,
                                               .shading = Shading::unlit,
                                               .alpha_mode = AlphaMode::blend,
                                               .occlusion_map = {atlas.texture()},
                                               .shader = &shaders::label,
                                               .parameters = {2 * Typeface::spread, 0, 0, 0}});
    scene_.set_material(node, ink);
    scene_.release(ink);
    scene_.set_billboard(node, description.billboard);
    show(node, std::move(mesh));
    labels_[node.index] = std::move(label);
    return node;
}

void Labels::set_text(Node node, std::string_view text) {
    const auto found = labels_.find(node.index);
    if (found == labels_.end() || found->second.node != node || !scene_.contains(node)) {
        fail(ErrorCode::stale_handle, "that node is not a label of this Ui, or has been removed");
    }
    Label& label = found->second;
    if (label.text == text) return;
    show(node, lay_out(text, label));
    label.text = text;
}

void Labels::forget_removed() {
    std::erase_if(labels_, [&](const auto& entry) { return !scene_.contains(entry.second.node); });
}

}  // namespace vergence::ui
