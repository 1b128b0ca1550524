#include "audio/operating_system.hpp"

#if defined(_WIN32)

// clang-format off
#include <initguid.h>
#include <mmdeviceapi.h>
#include <functiondiscoverykeys_devpkey.h>
#include <wrl/client.h>
// clang-format on

#include "core/paths.hpp"

namespace vergence {
namespace {

std::optional<std::string> endpoint_name(const std::wstring& id) {
    Microsoft::WRL::ComPtr<IMMDeviceEnumerator> devices;
    Microsoft::WRL::ComPtr<IMMDevice> device;
    Microsoft::WRL::ComPtr<IPropertyStore> properties;
    PROPVARIANT value{};
    if (FAILED(CoCreateInstance(__uuidof(MMDeviceEnumerator), nullptr, CLSCTX_ALL,
                                IID_PPV_ARGS(devices.GetAddressOf()))) ||
        FAILED(devices->GetDevice(id.c_str(), &device)) ||
        FAILED(device->OpenPropertyStore(STGM_READ, &properties)) ||
        FAILED(properties->GetValue(PKEY_Device_FriendlyName, &value))) {
        return std::nullopt;
    }
    std::optional<std::string> name;
    if (value.vt == VT_LPWSTR) name = to_utf8(value.pwszVal);
    PropVariantClear(&value);
    return name;
}

}  // namespace

std::optional<std::string> audio_device_name(const std::string& id) {
    const bool has_started_com = SUCCEEDED(CoInitializeEx(nullptr, COINIT_MULTITHREADED));
    std::optional<std::string> name = endpoint_name(to_path(id).wstring());
    if (has_started_com) CoUninitialize();
    return name;
}

bool has_server_without_outputs() {
    return false;
}

}  // namespace vergence

#elif defined(__linux__)

#include <memory>

#include <pulse/pulseaudio.h>

namespace vergence {
namespace {

// `start` asks a PulseAudio server something, if there is one. PipeWire speaks the same protocol.
template <class Start>
void ask_server(Start start) {
    const std::unique_ptr<pa_mainloop, decltype(&pa_mainloop_free)> loop(pa_mainloop_new(),
                                                                         pa_mainloop_free);
    if (!loop) return;
    const std::unique_ptr<pa_context, decltype(&pa_context_unref)> server(
        pa_context_new(pa_mainloop_get_api(loop.get()), "Vergence"), pa_context_unref);
    if (!server || pa_context_connect(server.get(), nullptr, PA_CONTEXT_NOAUTOSPAWN, nullptr) < 0) {
        return;
    }
    const auto wait_until = [&](auto is_done) {
        constexpr int patience_us = 1'000'000;
        while (!is_done()) {
            if (!PA_CONTEXT_IS_GOOD(pa_context_get_state(server.get())) ||
                pa_mainloop_prepare(loop.get(), patience_us) < 0 ||
                pa_mainloop_poll(loop.get()) < 0 || pa_mainloop_dispatch(loop.get()) <= 0) {
                return false;
            }
        }
        return true;
    };
    if (wait_until([&] { return pa_context_get_state(server.get()) == PA_CONTEXT_READY; })) {
        if (pa_operation* query = start(server.get())) {
            wait_until([&] { return pa_operation_get_state(query) != PA_OPERATION_RUNNING; });
            pa_operation_unref(query);
        }
    }
    pa_context_disconnect(server.get());
}

}  // namespace

std::optional<std::string> audio_device_name(const std::string& id) {
    std::optional<std::string> name;
    const auto note = [](pa_context* /*server*/, const pa_sink_info* sink, int /*end*/, void* to) {
        if (sink != nullptr && sink->description != nullptr) {
            *static_cast<std::optional<std::string>*>(to) = sink->description;
        }
    };
    ask_server([&](pa_context* server) {
        return pa_context_get_sink_info_by_name(server, id.c_str(), note, &name);
    });
    return name;
}

bool has_server_without_outputs() {
    bool is_empty = false;
    const auto note = [](pa_context* /*server*/, const pa_server_info* info, void* to) {
        *static_cast<bool*>(to) = info == nullptr || info->default_sink_name == nullptr ||
                                  info->default_source_name == nullptr;
    };
    ask_server([&](pa_context* server) {
        is_empty = true;  // Until it answers.
        return pa_context_get_server_info(server, note, &is_empty);
    });
    return is_empty;
}

}  // namespace vergence

#else

std::optional<std::string> vergence::audio_device_name(const std::string& id) {
    return id;
}

bool vergence::has_server_without_outputs() {
    return false;
}

#endif
