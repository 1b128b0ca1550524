// The glyphs that all panels share, in the form that ImGui wants.
#pragma once

#include <imgui.h>

#include <vergence/image/image.hpp>
#include <vergence/ui/font.hpp>

namespace vergence::ui {

/// The glyphs are drawn here, since ImGui would abort on a damaged one.
struct PanelFont {
    PanelFont(const Font& font, const std::string& more_characters);
    PanelFont(const PanelFont&) = delete;
    PanelFont& operator=(const PanelFont&) = delete;

    ImFontAtlas atlas;
    Image image;  ///< Its address is the atlas's texture id.
};

}  // namespace vergence::ui
