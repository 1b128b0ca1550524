// Buffers, their views, and EXT_meshopt_compression.
#include <meshoptimizer.h>

#include <vergence/core/parallel.hpp>

#include "gltf/document.hpp"

namespace vergence::gltf {
namespace {

constexpr std::string_view meshopt_extension = "EXT_meshopt_compression";
constexpr std::size_t max_stride = 256;

/// Reads each buffer when it is first needed, since the fallback of a compressed one has no data.
class Buffers {
public:
    Buffers(Document& document, const Container& container)
        : document_(document),
          binary_(container.binary),
          sources_(document.root()["buffers"].items()),
          contents_(sources_.size()) {}

    /// The part that `range` gives by "buffer", "byteOffset" and "byteLength".
    std::string_view slice(const Element& range) {
        const std::uint32_t index = range.at("buffer").index(sources_.size(), "buffers");
        if (!contents_[index]) contents_[index] = read(index);
        const std::size_t offset = range["byteOffset"].whole_number();
        const std::size_t length = range.at("byteLength").whole_number();
        if (offset + length > contents_[index]->size()) {
            range.invalid("it ends at byte {}, but buffers[{}] has {}", offset + length, index,
                          contents_[index]->size());
        }
        return contents_[index]->substr(offset, length);
    }

private:
    std::string_view read(std::uint32_t index) {
        const Element& buffer = sources_[index];
        const bool is_own = index == 0 && binary_ && !buffer["uri"];
        const std::string_view bytes =
            is_own ? *binary_ : document_.resources().read(buffer.at("uri"));
        const std::size_t length = buffer.at("byteLength").whole_number();
        if (bytes.size() < length) {
            buffer.invalid("its data is cut short, with {} bytes of {}", bytes.size(), length);
        }
        return bytes.substr(0, length);
    }

    Document& document_;
    std::optional<std::string_view> binary_;
    std::vector<Element> sources_;
    std::vector<std::optional<std::string_view>> contents_;
};

struct CompressedView {
    Element settings;
    std::string_view encoded;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::span<char> decoded{};

    void decode() const {
        enum Mode : std::uint8_t { attributes, triangles, indices };
        enum Filter : std::uint8_t { none, octahedral, quaternion, exponential };
        const std::size_t mode = settings.at("mode").choice({"ATTRIBUTES", "TRIANGLES", "INDICES"});
        const std::size_t filter =
            settings["filter"].choice({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"});
        // The decoders assert all this.
        const bool fits_mode =
            mode == attributes ? stride % 4 == 0 : (stride == 2 || stride == 4) && filter == none;
        const bool fits_filter =
            (filter != octahedral || stride <= 8) && (filter != quaternion || stride == 8);
        if (!fits_mode || !fits_filter || (mode == triangles && count % 3 != 0)) {
            settings.invalid("its mode and filter cannot take {} elements of {} bytes", count,
                             stride);
        }
        const auto decoder = mode == attributes  ? meshopt_decodeVertexBuffer
                             : mode == triangles ? Decoder{meshopt_decodeIndexBuffer}
                                                 : Decoder{meshopt_decodeIndexSequence};
        if (decoder(decoded.data(), count, stride,
                    reinterpret_cast<const unsigned char*>(encoded.data()), encoded.size()) != 0) {
            settings.invalid("its compressed data is damaged");
        }
        if (filter == octahedral) meshopt_decodeFilterOct(decoded.data(), count, stride);
        if (filter == quaternion) meshopt_decodeFilterQuat(decoded.data(), count, stride);
        if (filter == exponential) meshopt_decodeFilterExp(decoded.data(), count, stride);
    }

    using Decoder = decltype(&meshopt_decodeVertexBuffer);
};

std::size_t read_stride(const Element& stride, std::size_t least) {
    const std::size_t bytes = stride.whole_number();
    if (bytes < least || bytes > max_stride) {
        stride.invalid("must be from {} to {}, but is {}", least, max_stride, bytes);
    }
    return bytes;
}

}  // namespace

std::vector<BufferView> read_buffer_views(Document& document, const Container& container) {
    Buffers buffers(document, container);
    std::vector<BufferView> views;
    std::vector<CompressedView> compressed;
    for (const Element& source : document.root()["bufferViews"].items()) {
        BufferView& view = views.emplace_back(BufferView{{}, read_stride(source["byteStride"], 0)});
        const Element settings = source.extension(meshopt_extension);
        if (!settings) {
            view.bytes = buffers.slice(source);
            continue;
        }
        CompressedView& job = compressed.emplace_back(
            CompressedView{settings, buffers.slice(settings), settings.at("count").whole_number(),
                           read_stride(settings.at("byteStride"), 2)});
        job.decoded = document.allocate(job.count * job.stride, settings);
        view.bytes = {job.decoded.data(), job.decoded.size()};
    }
    parallel_for(compressed.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) compressed[i].decode();
    });
    return views;
}

}  // namespace vergence::gltf
