// A benchmark program's arguments, which are all NAME=VALUE.
#pragma once

#include <map>
#include <string>

namespace bench {

class Settings {
public:
    Settings(int count, char** words) {
        for (int i = 1; i < count; ++i) {
            const std::string word = words[i];
            values_[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
        }
    }

    std::string text(const std::string& name, const std::string& otherwise = "") const {
        return values_.contains(name) ? values_.at(name) : otherwise;
    }
    int number(const std::string& name, int otherwise = 0) const {
        return std::stoi(text(name, std::to_string(otherwise)));
    }

    // Of one view.
    int width() const { return number("width", 512); }
    int height() const { return number("height", 512); }
    int warm_up_frames() const { return number("warm", 5); }
    int all_frames() const { return warm_up_frames() + number("frames", 20); }

private:
    std::map<std::string, std::string> values_;
};

}  // namespace bench
