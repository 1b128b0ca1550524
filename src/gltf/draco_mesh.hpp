// KHR_draco_mesh_compression.
#pragma once

#include "gltf/document.hpp"

namespace draco {
class Mesh;
}

namespace vergence::gltf {

class DracoMesh {
public:
    DracoMesh(Document& document, const Element& extension);
    ~DracoMesh();

    std::vector<std::uint32_t> indices() const;
    /// `declared` with the decoded data behind it, if the attribute is among the compressed ones.
    Accessor attribute(std::string_view name, Accessor declared) const;

private:
    Document& document_;
    Element extension_;
    std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace vergence::gltf
