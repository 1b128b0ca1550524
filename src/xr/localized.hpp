#pragma once

#include <vergence/xr/actions.hpp>

namespace vergence {

/// The name in `language`, else in another form of that language, else in English, else `fallback`.
inline std::string localized_name(const LocalizedNames& names, std::string_view language,
                                  std::string_view fallback) {
    for (const std::string_view wanted :
         {language, language.substr(0, 2), std::string_view("en")}) {
        for (const auto& [tag, name] : names) {
            if (tag.starts_with(wanted) && !name.empty()) return name;
        }
    }
    return std::string(fallback);
}

}  // namespace vergence
