// The part of audio that differs between operating systems. Both calls may wait for a server.
#pragma once

#include <optional>
#include <string>

namespace vergence {

/// A runtime names an output by the system's id for it, and SDL by the name that people see.
/// Nothing if there is no such output now.
std::optional<std::string> audio_device_name(const std::string& id);

/// SDL 2.26 crashes on a PulseAudio server that has no sink, so it must not be started then.
bool has_server_without_outputs();

}  // namespace vergence
