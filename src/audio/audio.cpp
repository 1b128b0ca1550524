// Voices: what plays, and where it is from the head.
#include <vergence/audio/audio.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "audio/output.hpp"
#include "core/fail.hpp"

namespace vergence {
namespace {

float checked_volume(float volume) {
    if (!(volume >= 0 && std::isfinite(volume))) {
        fail(ErrorCode::bad_argument, "a volume must be finite and at least 0, not {}", volume);
    }
    return volume;
}

float checked_above_zero(const char* what, float value) {
    if (!(value > 0 && std::isfinite(value))) {
        fail(ErrorCode::bad_argument, "a {} must be finite and above 0, not {}", what, value);
    }
    return value;
}

bool wants_device(const App& app, AudioOutput output) {
    if (output != AudioOutput::automatic) return output == AudioOutput::device;
    return app.window() != nullptr || app.runtime().name() != "simulator";
}

constexpr std::uint64_t serials_per_generation = std::uint64_t{1} << 32;

}  // namespace

struct Playing {
    std::uint64_t serial = 0;  ///< Counts the calls of `play`, so voices are in its order.
    Sound sound;
    Mixer::Source source = 0;
    Node node{};
    std::optional<Point<Parent>> position{};
    bool loops = false;
    /// Cutting a wave off would click, so a stopped voice fades for a few more updates.
    int updates_since_stop = -1;
    Point<World> last_place{};

    bool is_stopped() const { return updates_since_stop >= 0; }
};

struct Audio::State {
    const App& app;
    const Rig& rig;
    Mixer mixer;
    std::optional<Output> output{};
    std::vector<Playing> voices{};
    std::uint64_t next_serial = serials_per_generation;
    std::vector<float> last_mix{};
    double unmixed_frames = 0;

    Playing* find(Voice voice) {
        const std::uint64_t serial = voice.generation * serials_per_generation + voice.index;
        const auto found = std::ranges::lower_bound(voices, serial, {}, &Playing::serial);
        const bool is_live = found != voices.end() && found->serial == serial;
        return is_live && !found->is_stopped() ? &*found : nullptr;
    }

    // The head's transform holds the world scale, so what comes out is in the user's own metres.
    Affine<World, Head> world_to_head() const { return inverse(rig.viewpoint().head_to_world); }

    void place(Mixer::Changes& changes, Playing& voice, const Affine<World, Head>& to_head) const {
        if (!voice.position) return;
        if (!voice.node) {
            voice.last_place = relabel<World>(*voice.position);
        } else if (rig.scene().contains(voice.node)) {
            voice.last_place =
                relabel<Model>(*voice.position) * rig.scene().model_to_world(voice.node);
        } else if (std::exchange(voice.loops, false)) {
            changes.set_looping(voice.source, false);
        }
        changes.set_position(voice.source, voice.last_place * to_head);
    }

    void make_room(Mixer::Changes& changes) {
        if (voices.size() < max_voices) return;
        auto spare = std::ranges::find_if(voices, [&](const Playing& voice) {
            return voice.is_stopped() || changes.has_ended(voice.source);
        });
        if (spare == voices.end()) spare = std::ranges::find(voices, false, &Playing::loops);
        if (spare == voices.end()) {
            fail(ErrorCode::over_limit, "{} voices are looping already; stop some", max_voices);
        }
        changes.remove(spare->source);
        voices.erase(spare);
    }

    void mix_without_device(Duration time) {
        // After a long stall, catching up would only cause another.
        unmixed_frames += std::clamp(time.seconds(), 0.0, 1.0) * mix_sample_rate;
        const double frames = std::round(unmixed_frames);
        unmixed_frames -= frames;
        last_mix.resize(2 * static_cast<std::size_t>(std::max(frames, 0.0)));
        if (!last_mix.empty()) mixer.mix(last_mix);
    }
};

Audio::Audio(const App& app, const Rig& rig, const AudioOptions& options)
    : state_(new State{app, rig, Mixer(options.hrtf)}) {
    const Log& log = app.options().log;
    if (options.hrtf && !state_->mixer.has_hrtf()) {
        log.warning("OpenAL's configuration turns HRTF off, so sounds are only panned");
    }
    if (wants_device(app, options.output)) {
        state_->output.emplace(state_->mixer, log, app.runtime().info().audio_output);
    }
}

Audio::~Audio() {
    state_->output.reset();
    Mixer::Changes changes(state_->mixer);
    for (const Playing& voice : state_->voices) changes.remove(voice.source);
}

void Audio::update(const Frame& frame) {
    State& state = *state_;
    {
        Mixer::Changes changes(state.mixer);
        const Affine<World, Head> world_to_head = state.world_to_head();
        for (Playing& voice : state.voices) {
            if (voice.is_stopped()) ++voice.updates_since_stop;
            state.place(changes, voice, world_to_head);
        }
        std::erase_if(state.voices, [&](const Playing& voice) {
            const bool is_over = voice.updates_since_stop > 2 || changes.has_ended(voice.source);
            if (is_over) changes.remove(voice.source);
            return is_over;
        });
        changes.forget_unused_sounds();
    }
    if (state.output) state.output->prefer(state.app.runtime().info().audio_output);
    state.last_mix.clear();
    if (!state.output || !state.output->is_open()) state.mix_without_device(frame.delta);
}

Voice Audio::play(const Sound& sound, const VoiceDescription& description) {
    State& state = *state_;
    checked_volume(description.volume);
    checked_above_zero("pitch", description.pitch);
    checked_above_zero("full_volume_distance", description.full_volume_distance);
    Playing voice{state.next_serial,    sound,           0, description.node,
                  description.position, description.loop};
    if (voice.node) {
        state.rig.scene().parent(voice.node);  // Throws if it is stale.
        voice.position = voice.position.value_or(Point<Parent>{});
    }
    if (voice.position && !is_finite(voice.position->xyz())) {
        fail(ErrorCode::bad_argument, "a sound's position must be finite");
    }

    {
        Mixer::Changes changes(state.mixer);
        state.make_room(changes);
        voice.source = changes.add(
            sound, voice.position ? std::optional(description.full_volume_distance) : std::nullopt);
        changes.set_volume(voice.source, description.volume);
        changes.set_pitch(voice.source, description.pitch);
        changes.set_looping(voice.source, description.loop);
        state.place(changes, voice, state.world_to_head());
        changes.set_paused(voice.source, false);
    }
    state.voices.push_back(std::move(voice));
    const std::uint64_t serial = state.next_serial++;
    return {static_cast<std::uint32_t>(serial % serials_per_generation),
            static_cast<std::uint32_t>(serial / serials_per_generation)};
}

void Audio::stop(Voice voice) {
    set_volume(voice, 0);
    if (Playing* playing = state_->find(voice)) playing->updates_since_stop = 0;
}

bool Audio::is_playing(Voice voice) const {
    const Playing* playing = state_->find(voice);
    return playing != nullptr && !Mixer::Changes(state_->mixer).has_ended(playing->source);
}

std::size_t Audio::voice_count() const {
    const Mixer::Changes changes(state_->mixer);
    return std::ranges::count_if(state_->voices, [&](const Playing& voice) {
        return !voice.is_stopped() && !changes.has_ended(voice.source);
    });
}

void Audio::set_paused(Voice voice, bool paused) {
    if (const Playing* playing = state_->find(voice)) {
        Mixer::Changes(state_->mixer).set_paused(playing->source, paused);
    }
}

void Audio::set_volume(Voice voice, float volume) {
    checked_volume(volume);
    if (const Playing* playing = state_->find(voice)) {
        Mixer::Changes(state_->mixer).set_volume(playing->source, volume);
    }
}

void Audio::set_pitch(Voice voice, float pitch) {
    checked_above_zero("pitch", pitch);
    if (const Playing* playing = state_->find(voice)) {
        Mixer::Changes(state_->mixer).set_pitch(playing->source, pitch);
    }
}

void Audio::set_master_volume(float volume) {
    Mixer::Changes(state_->mixer).set_master_volume(checked_volume(volume));
}

std::optional<std::string> Audio::output() const {
    return state_->output ? state_->output->name() : std::nullopt;
}

std::span<const float> Audio::last_mix() const {
    return state_->last_mix;
}

}  // namespace vergence
