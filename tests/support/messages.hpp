#pragma once

#include <memory>
#include <string>

#include <vergence/core/log.hpp>

namespace vergence::test {

/// Keeps what is logged, a line for each message. Errors are printed too.
class Messages {
public:
    Log log() const {
        return {[text = text_](Severity severity, std::string_view message) {
            text->append(message).push_back('\n');
            if (severity == Severity::error) log_to_standard_error(severity, message);
        }};
    }
    const std::string& text() const { return *text_; }
    bool has(std::string_view words) const { return text_->find(words) != words.npos; }

private:
    std::shared_ptr<std::string> text_ = std::make_shared<std::string>();
};

}  // namespace vergence::test
