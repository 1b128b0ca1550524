#include "core/paths.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace vergence {

namespace fs = std::filesystem;

#ifdef _WIN32

namespace {

// MinGW's `canonical` follows neither links nor junctions. Empty if there is no such file.
std::wstring final_name(const fs::path& path) {
    HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) return {};
    std::wstring name(UNICODE_STRING_MAX_CHARS, 0);
    name.resize(GetFinalPathNameByHandleW(file, name.data(), UNICODE_STRING_MAX_CHARS, 0));
    CloseHandle(file);
    if (name.starts_with(LR"(\\?\UNC\)")) return L'\\' + name.substr(7);
    return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

}  // namespace

fs::path to_path(std::string_view utf8) {
    const int size = static_cast<int>(utf8.size());
    std::wstring text(utf8.size(), 0);
    text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, text.data(), size));
    return text;
}

std::string to_utf8(const fs::path& path) {
    const int size = static_cast<int>(path.native().size());
    std::string text(3 * path.native().size(), 0);
    text.resize(WideCharToMultiByte(CP_UTF8, 0, path.c_str(), size, text.data(), 3 * size, nullptr,
                                    nullptr));
    return text;
}

fs::path real_path(const fs::path& path, std::error_code& error) {
    const fs::path whole = fs::absolute(path, error);
    for (fs::path part = whole; part.has_relative_path(); part = part.parent_path()) {
        if (const std::wstring name = final_name(part); !name.empty())
            return name + whole.native().substr(part.native().size());
    }
    return whole;
}

bool is_same_path(const fs::path& a, const fs::path& b) {
    return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_EQUAL;
}

fs::path plainly_spelt(const fs::path& path) {
    std::wstring name(UNICODE_STRING_MAX_CHARS, 0);
    name.resize(GetShortPathNameW(path.c_str(), name.data(), UNICODE_STRING_MAX_CHARS));
    return name.empty() ? path : fs::path(name);
}

#else

fs::path to_path(std::string_view utf8) {
    return utf8;
}

std::string to_utf8(const fs::path& path) {
    return path.native();
}

fs::path real_path(const fs::path& path, std::error_code& error) {
    const fs::path whole = fs::absolute(path, error);
    return error ? whole : fs::weakly_canonical(whole, error);
}

bool is_same_path(const fs::path& a, const fs::path& b) {
    return a == b;
}

fs::path plainly_spelt(const fs::path& path) {
    return path;
}

#endif

}  // namespace vergence
