#include <vergence/core/log.hpp>

#include <cstdio>

#include <fmt/core.h>

namespace vergence {

std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const auto next = i + 1 < text.size() ? static_cast<unsigned char>(text[i + 1]) : 0U;
        if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {  // U+0080 to U+009F are controls too.
            result += fmt::format("\\u{:04x}", next);
            ++i;
        } else if ((byte < 0x20 && byte != '\n') || byte == 0x7F) {
            result += fmt::format("\\x{:02x}", byte);
        } else {
            result += text[i];
        }
    }
    return result;
}

void log_to_standard_error(Severity severity, std::string_view message) {
    const char* label = severity == Severity::error     ? "error: "
                        : severity == Severity::warning ? "warning: "
                                                        : "";
    std::fputs(fmt::format("vergence: {}{}\n", label, printable(message)).c_str(), stderr);
}

}  // namespace vergence
