// Typefaces for panels and labels.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace vergence {

/// Never changes, and its copies share their bytes.
class Font {
public:
    /// The built-in one: DejaVu Sans, unless the library was built with another.
    Font();
    /// TrueType or OpenType. `name` is for messages. Throws `invalid_file`, or `unsupported` for a
    /// font with no outlines or no Unicode characters.
    Font(std::string bytes, std::string name);

    std::string_view bytes() const;
    const std::string& name() const { return name_; }

private:
    std::shared_ptr<const std::string> bytes_;
    std::string name_;
};

Font load_font(const std::string& path);

}  // namespace vergence
