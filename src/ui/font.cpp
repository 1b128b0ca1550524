#include <vergence/ui/font.hpp>

#include <vergence/core/files.hpp>

#include "ui/typeface.hpp"

namespace vergence {

Font::Font() : name_("the built-in font") {}

Font::Font(std::string bytes, std::string name)
    : bytes_(std::make_shared<const std::string>(std::move(bytes))), name_(std::move(name)) {
    const ui::Typeface check(*this, 16);
}

std::string_view Font::bytes() const {
    static constexpr unsigned char built_in[] = {
#include "built_in_font.inc"
    };
    if (bytes_) return *bytes_;
    return {reinterpret_cast<const char*>(built_in), sizeof built_in};
}

Font load_font(const std::string& path) {
    return {read_file(path, std::size_t{256} << 20), path};
}

}  // namespace vergence
