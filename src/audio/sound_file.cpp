// Decoding with libsndfile.
#include <algorithm>
#include <cstdio>
#include <mutex>

#include <sndfile.h>

#include <vergence/audio/sound.hpp>
#include <vergence/core/files.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

struct ByteStream {
    std::string_view bytes;
    sf_count_t at = 0;

    sf_count_t size() const { return static_cast<sf_count_t>(bytes.size()); }
    static ByteStream& of(void* self) { return *static_cast<ByteStream*>(self); }
};

constexpr SF_VIRTUAL_IO byte_stream_calls{
    .get_filelen = [](void* self) { return ByteStream::of(self).size(); },
    .seek =
        [](sf_count_t offset, int whence, void* self) {
            ByteStream& stream = ByteStream::of(self);
            const sf_count_t base = whence == SEEK_SET   ? 0
                                    : whence == SEEK_CUR ? stream.at
                                                         : stream.size();
            return stream.at = base + std::clamp(offset, -base, stream.size() - base);
        },
    .read =
        [](void* to, sf_count_t count, void* self) {
            ByteStream& stream = ByteStream::of(self);
            const auto copied = static_cast<sf_count_t>(
                stream.bytes.copy(static_cast<char*>(to), count, stream.at));
            stream.at += copied;
            return copied;
        },
    .tell = [](void* self) { return ByteStream::of(self).at; }};

using SoundFile = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

SoundFile open_sound(ByteStream& stream, SF_INFO& info, std::string_view name) {
    // The library knows dozens of rare formats, whose readers need not see users' files.
    const std::string_view magic = stream.bytes.substr(0, 4);
    if (magic != "RIFF" && magic != "RF64" && magic != "OggS" && magic != "fLaC" &&
        !magic.starts_with("ID3")) {
        fail(ErrorCode::invalid_file, "'{}' is not a WAV, Ogg or FLAC file", name);
    }
    // It keeps the reason for a failure to open in a global.
    static std::mutex opening;
    const std::lock_guard lock(opening);
    SF_VIRTUAL_IO calls = byte_stream_calls;
    SoundFile file(sf_open_virtual(&calls, SFM_READ, &info, &stream), sf_close);
    if (!file) fail(ErrorCode::invalid_file, "'{}' is broken: {}", name, sf_strerror(nullptr));
    return file;
}

// For WAV the library believes the file's size over its header, and would not tell. A program that
// wrote to a pipe leaves a huge number there.
bool is_wav_cut_short(SNDFILE* file, std::size_t file_size) {
    SF_CHUNK_INFO chunk{.id = "data", .id_size = 4};
    const SF_CHUNK_ITERATOR* data = sf_get_chunk_iterator(file, &chunk);
    return data != nullptr && sf_get_chunk_size(data, &chunk) == 0 && chunk.datalen > file_size &&
           chunk.datalen < 0x7fff0000;
}

}  // namespace

Sound decode_sound(std::string_view bytes, std::string_view name) {
    ByteStream stream{bytes};
    SF_INFO info{};
    const SoundFile file = open_sound(stream, info, name);
    if (info.channels > 2) {
        fail(ErrorCode::unsupported, "'{}' has {} channels; mix it down to one or two", name,
             info.channels);
    }

    // In pieces, so that memory follows what the file holds and not what it claims.
    std::vector<float> samples;
    std::vector<float> piece(1 << 16);
    while (const sf_count_t count = sf_read_float(file.get(), piece.data(), std::ssize(piece))) {
        if (sf_error(file.get()) != 0) break;
        if (samples.size() + count > max_sound_samples) {
            fail(ErrorCode::over_limit, "'{}' has more than {} samples", name, max_sound_samples);
        }
        samples.insert(samples.end(), piece.begin(), piece.begin() + count);
    }
    if (sf_error(file.get()) != 0) {
        fail(ErrorCode::invalid_file, "'{}' is broken: {}", name, sf_strerror(file.get()));
    }
    const bool is_flac = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC;
    const bool has_no_stated_length = is_flac && info.frames == SF_COUNT_MAX;
    if ((std::ssize(samples) / info.channels < info.frames && !has_no_stated_length) ||
        is_wav_cut_short(file.get(), bytes.size())) {
        fail(ErrorCode::invalid_file, "'{}' is cut short or damaged", name);
    }
    try {
        return Sound(std::move(samples), info.channels, info.samplerate);
    } catch (const Error& error) {
        fail(ErrorCode::invalid_file, "'{}' cannot be played: {}", name, error.what());
    }
}

Sound load_sound(const std::string& path) {
    return decode_sound(read_file(path, std::size_t{1} << 30), path);
}

}  // namespace vergence
