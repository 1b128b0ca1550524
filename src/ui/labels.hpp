// Text as a mesh with a square for each glyph.
#pragma once

#include <map>

#include <vergence/ui/ui.hpp>

#include "ui/glyph_atlas.hpp"

namespace vergence::ui {

class Labels {
public:
    explicit Labels(Scene& scene) : scene_(scene) {}
    Labels(const Labels&) = delete;
    Labels& operator=(const Labels&) = delete;
    ~Labels();

    Node add(std::string_view text, const LabelDescription& description, const Font& font);
    void set_text(Node node, std::string_view text);
    void forget_removed();

private:
    struct Label {
        Node node{};
        GlyphAtlas* atlas = nullptr;
        float size = 0;
        TextAlign align{};
        std::string text{};
    };

    static Mesh lay_out(std::string_view text, const Label& label);
    void show(Node node, Mesh mesh);

    Scene& scene_;
    std::map<const char*, GlyphAtlas> atlases_;        ///< By the font's bytes.
    std::unordered_map<std::uint32_t, Label> labels_;  ///< By the node's index.
};

}  // namespace vergence::ui
