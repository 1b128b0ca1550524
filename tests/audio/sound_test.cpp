#include <sndfile.h>

#include <vergence/core/files.hpp>

#include "core/paths.hpp"
#include "hearing.hpp"
#include "support/errors.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

constexpr int wav = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
constexpr int flac = SF_FORMAT_FLAC | SF_FORMAT_PCM_24;
constexpr int vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
constexpr int opus = SF_FORMAT_OGG | SF_FORMAT_OPUS;

/// Two seconds at 24 kHz: 500 Hz in the first channel, and noise in the others.
std::string encoded(int format, int channels = 2) {
    const ScratchFolder folder;
    SF_INFO info{.samplerate = 24'000, .channels = channels, .format = format};
    SNDFILE* file =
        sf_open(to_utf8(plainly_spelt(to_path(folder.path())) / "sound").c_str(), SFM_WRITE, &info);
    std::mt19937 random(1);
    std::vector<double> samples(48'000 * channels);
    for (int i = 0; i < std::ssize(samples); ++i) {
        samples[i] = i % channels == 0 ? 0.25 * std::sin(2 * pi<double> * i / channels / 48)
                                       : random() / 1e11;
    }
    sf_write_double(file, samples.data(), std::ssize(samples));
    sf_close(file);
    return read_file(folder.file("sound"), 1 << 24);
}

TEST(SoundFiles, WavOggAndFlacPlayAtTheirOwnPitch) {
    const ScratchFolder folder;
    for (const int format : {wav, flac, vorbis, opus, SF_FORMAT_WAV | SF_FORMAT_FLOAT}) {
        SCOPED_TRACE(format);
        const Sound sound = load_sound(folder.write("søund", encoded(format)));
        EXPECT_EQ(sound.channels(), 2);
        EXPECT_DOUBLE_EQ(sound.length().seconds(), 2);
        Listener user;
        user.audio.play(sound);
        EXPECT_NEAR(user.hear().amplitude_at(500), 0.25, 0.02);
    }
}

TEST(SoundFiles, AWavFromAPipeHasNoLengthAndStillLoads) {
    std::string bytes = encoded(wav);
    bytes.replace(4, 4, 4, '\xff').replace(bytes.find("data") + 4, 4, 4, '\xff');
    EXPECT_DOUBLE_EQ(decode_sound(bytes, "piped").length().seconds(), 2);
}

TEST(SoundFiles, ABrokenOneIsNamedAndTheProgramCarriesOn) {
    Listener user;
    user.audio.play(tone(440));
    const auto is_refused = [](const std::string& bytes, ErrorCode code = ErrorCode::invalid_file) {
        return fails_with(code, "'bang.wav'", [&] { decode_sound(bytes, "bang.wav"); });
    };
    EXPECT_TRUE(is_refused(""));
    EXPECT_TRUE(is_refused("<html>404</html>"));
    EXPECT_TRUE(is_refused(encoded(SF_FORMAT_AIFF | SF_FORMAT_PCM_16)));
    EXPECT_TRUE(is_refused(encoded(wav, 6), ErrorCode::unsupported));
    for (const int format : {wav, flac, vorbis, opus}) {
        const std::string whole = encoded(format);
        for (const std::size_t kept : {std::size_t{20}, std::size_t{44}, whole.size() * 3 / 4}) {
            EXPECT_TRUE(is_refused(whole.substr(0, kept))) << std::hex << format << " " << kept;
        }
    }
    std::string not_a_number = encoded(SF_FORMAT_WAV | SF_FORMAT_FLOAT);
    EXPECT_TRUE(is_refused(not_a_number.replace(1000, 8, 8, '\xff')));
    EXPECT_TRUE(
        fails_with(ErrorCode::unreadable_file, "absent.ogg", [] { load_sound("absent.ogg"); }));
    EXPECT_NEAR(user.hear().amplitude_at(440), 0.25, 0.005);
}

TEST(SoundFiles, DamageAnywhereGivesASoundOrAnErrorThatNamesTheFile) {
    std::mt19937 random(2);
    int refused = 0;
    for (const int format : {wav, flac, vorbis}) {
        const std::string whole = encoded(format, 1);
        for (int trial = 0; trial < 40; ++trial) {
            std::string bytes = whole;
            bytes[random() % (trial % 2 == 0 ? 60 : bytes.size())] = static_cast<char>(random());
            try {
                EXPECT_FALSE(decode_sound(bytes, "hurt").samples().empty());
            } catch (const Error& error) {
                EXPECT_TRUE(std::string_view(error.what()).starts_with("'hurt'")) << error.what();
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, 30);
}

TEST(Sounds, BadSamplesAreRefused) {
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "has 0", [] { return Sound({}, 1); }));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "has 3", [] { return Sound({0, 0, 0}, 2); }));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "rate", [] { return Sound({0}, 1, 0); }));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "sample 0",
                           [] { make_sound(seconds(1), [](double t) { return 1 / t; }); }));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "last", [] { tone(440, seconds(-1)); }));
}

}  // namespace
}  // namespace vergence::test
