// A workload on Ogre 1.12: two cameras and two viewports of one render texture. `mode` is one of
//   nodes    a scene node and an entity for each object
//   baked    StaticGeometry, in 25 m regions
//   inst     hardware instancing, a batch for each mesh and material
//   inst16   the same with the colour as an instance parameter, so a batch for each mesh
//   frozen   inst16 in 25 m cells, declared static
#include <GL/gl.h>
#include <Ogre.h>
#include <OgreInstanceManager.h>
#include <OgreInstancedEntity.h>

#include "frames/peer.hpp"
#include "frames/stopwatch.hpp"
#include "frames/workload.hpp"

namespace bench {
namespace {

using Ogre::RGN_DEFAULT;

Ogre::Vector3 to_ogre(const Vec3& v) {
    return {v.x, v.y, v.z};
}

Ogre::Quaternion to_ogre(const Quat& q) {
    return {q.w, q.x, q.y, q.z};
}

Ogre::Quaternion yaw_of(const Object& object) {
    return to_ogre(rotation_z(radians(object.yaw)));
}

std::string name_of(const char* kind, std::size_t index) {
    return kind + std::to_string(index);
}

class OgreScene {
public:
    OgreScene(Ogre::SceneManager& scene, const Workload& workload, const std::string& mode)
        : scene_(scene), workload_(workload), has_colors_(mode == "inst16" || mode == "frozen") {
        const bool is_instanced = has_colors_ || mode == "inst";
        add_light();
        if (is_instanced) add_shaders();
        for (std::size_t i = 0; i < workload.paints.size(); ++i) add_material(i, is_instanced);
        for (std::size_t i = 0; i < workload.shapes.size(); ++i) add_mesh(i);
        if (is_instanced) {
            add_instances(mode == "frozen");
        } else if (mode == "baked") {
            bake();
        } else {
            add_nodes();
        }
    }

    /// In the order that suits the mode.
    const std::vector<Object>& objects() const { return objects_; }

    void move(const std::vector<Pose<Model, Parent>>& poses) {
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            nodes_[i]->setPosition(to_ogre(poses[i].position.xyz()));
            nodes_[i]->setOrientation(to_ogre(poses[i].rotation));
        }
        for (std::size_t i = 0; i < instances_.size(); ++i) {
            instances_[i]->setPosition(to_ogre(poses[i].position.xyz()), false);
            instances_[i]->setOrientation(to_ogre(poses[i].rotation));
        }
    }

private:
    void add_light() {
        scene_.setAmbientLight(Ogre::ColourValue(0.2F, 0.2F, 0.2F));
        Ogre::Light* light = scene_.createLight();
        light->setType(Ogre::Light::LT_DIRECTIONAL);
        light->setDiffuseColour(0.8F, 0.8F, 0.8F);
        Ogre::SceneNode* node = scene_.getRootSceneNode()->createChildSceneNode();
        node->attachObject(light);
        node->setDirection(to_ogre(-to_sun));
    }

    void add_shaders() const {
        auto& programs = Ogre::HighLevelGpuProgramManager::getSingleton();
        programs.createProgram("vertex", RGN_DEFAULT, "glsl", Ogre::GPT_VERTEX_PROGRAM)
            ->setSource(std::string("#version 120\n") + (has_colors_ ? "attribute" : "uniform") +
                        R"( vec4 uv3;
                attribute vec4 vertex;
                attribute vec4 uv0;
                attribute vec4 uv1;
                attribute vec4 uv2;
                attribute vec3 normal;
                uniform mat4 to_clip;
                varying vec3 n, color;
                void main() {
                    mat3x4 to_world = mat3x4(uv0, uv1, uv2);
                    n = vec4(normal, 0) * to_world;
                    color = uv3.rgb;
                    gl_Position = to_clip * vec4(vertex * to_world, 1);
                })");
        programs.createProgram("fragment", RGN_DEFAULT, "glsl", Ogre::GPT_FRAGMENT_PROGRAM)
            ->setSource(peer_fragment_shader());
    }

    void add_material(std::size_t index, bool is_instanced) const {
        const auto& [rgb, texture] = workload_.paints[index];
        const Ogre::ColourValue color(rgb.x, rgb.y, rgb.z);
        Ogre::Pass* pass = Ogre::MaterialManager::getSingleton()
                               .create(name_of("paint", index), RGN_DEFAULT)
                               ->getTechnique(0)
                               ->getPass(0);
        pass->setAmbient(color);
        pass->setDiffuse(color);
        if (!texture.pixels.empty()) {
            Ogre::Image image;
            image.loadDynamicImage(const_cast<std::uint8_t*>(texture.pixels[0].data()),
                                   texture.width, texture.height, 1, Ogre::PF_BYTE_RGBA);
            Ogre::TextureManager::getSingleton().loadImage(name_of("texture", index), RGN_DEFAULT,
                                                           image);
            pass->createTextureUnitState(name_of("texture", index))
                ->setTextureFiltering(Ogre::TFO_TRILINEAR);
        }
        if (!is_instanced) return;
        pass->setLightingEnabled(false);
        pass->setVertexProgram("vertex");
        pass->setFragmentProgram("fragment");
        pass->getVertexProgramParameters()->setNamedAutoConstant(
            "to_clip", Ogre::GpuProgramParameters::ACT_VIEWPROJ_MATRIX);
        if (!has_colors_) pass->getVertexProgramParameters()->setNamedConstant("uv3", color);
    }

    void add_mesh(std::size_t index) const {
        const Shape& shape = workload_.shapes[index];
        Ogre::ManualObject builder("builder");
        builder.estimateVertexCount(shape.positions.size());
        builder.estimateIndexCount(shape.indices.size());
        builder.begin(name_of("paint", 0));
        for (std::size_t i = 0; i < shape.positions.size(); ++i) {
            builder.position(to_ogre(shape.positions[i]));
            builder.normal(to_ogre(shape.normals[i]));
            if (!shape.uvs.empty()) builder.textureCoord(shape.uvs[i].x, shape.uvs[i].y);
        }
        for (const std::uint32_t vertex : shape.indices) builder.index(vertex);
        builder.end();
        builder.convertToMesh(name_of("shape", index));
    }

    void add_instances(bool is_frozen) {
        const auto batch_of = [&](const Object& object) {
            return std::pair(is_frozen     ? cell_of(object.position)
                             : has_colors_ ? 0
                                           : object.paint,
                             object.shape);
        };
        std::ranges::stable_sort(objects_, {}, batch_of);
        for (auto next = objects_.begin(); next != objects_.end();) {
            const auto batch = std::ranges::equal_range(objects_, batch_of(*next), {}, batch_of);
            Ogre::InstanceManager* manager = scene_.createInstanceManager(
                name_of("batch", instances_.size()), name_of("shape", next->shape), RGN_DEFAULT,
                Ogre::InstanceManager::HWInstancingBasic, batch.size());
            if (has_colors_) manager->setNumCustomParams(1);
            for (; next != batch.end(); ++next) {
                Ogre::InstancedEntity* instance =
                    manager->createInstancedEntity(name_of("paint", has_colors_ ? 0 : next->paint));
                instance->setPosition(to_ogre(next->position));
                instance->setOrientation(yaw_of(*next));
                instance->setScale(Ogre::Vector3(next->scale));
                const auto [red, green, blue] = workload_.paints[next->paint].color;
                if (has_colors_) instance->setCustomParam(0, {red, green, blue, 1});
                instances_.push_back(instance);
            }
            if (is_frozen) manager->setBatchesAsStaticAndUpdate(true);
        }
    }

    void bake() {
        Ogre::StaticGeometry* baked = scene_.createStaticGeometry("baked");
        baked->setRegionDimensions({25, 25, 100});
        baked->setOrigin({0, 0, -50});
        for (const Object& object : objects_) {
            const std::string shape = name_of("shape", object.shape);
            Ogre::Entity* entity = scene_.hasEntity(shape) ? scene_.getEntity(shape)
                                                           : scene_.createEntity(shape, shape);
            entity->setMaterialName(name_of("paint", object.paint));
            baked->addEntity(entity, to_ogre(object.position), yaw_of(object),
                             Ogre::Vector3(object.scale));
        }
        baked->build();
    }

    void add_nodes() {
        for (const Object& object : objects_) {
            Ogre::Entity* entity = scene_.createEntity(name_of("shape", object.shape));
            entity->setMaterialName(name_of("paint", object.paint));
            nodes_.push_back(scene_.getRootSceneNode()->createChildSceneNode(
                to_ogre(object.position), yaw_of(object)));
            nodes_.back()->setScale(Ogre::Vector3(object.scale));
            nodes_.back()->attachObject(entity);
        }
    }

    Ogre::SceneManager& scene_;
    const Workload& workload_;
    bool has_colors_;
    std::vector<Object> objects_ = workload_.objects;
    std::vector<Ogre::SceneNode*> nodes_;
    std::vector<Ogre::InstancedEntity*> instances_;
};

Ogre::SceneNode* add_head(Ogre::SceneManager& scene, Ogre::RenderTarget& target) {
    Ogre::SceneNode* head = scene.getRootSceneNode()->createChildSceneNode();
    for (int eye = 0; eye < 2; ++eye) {
        Ogre::Camera* camera = scene.createCamera(name_of("eye", eye));
        camera->setFOVy(Ogre::Degree(field_of_view.degrees()));
        camera->setAspectRatio(1);
        camera->setNearClipDistance(near_distance);
        camera->setFarClipDistance(far_distance);
        const auto side = static_cast<float>(eye);
        head->createChildSceneNode({(side - 0.5F) * eye_distance, 0, 0},
                                   to_ogre(rotation_x(90_deg)))
            ->attachObject(camera);
        target.addViewport(camera, eye, side / 2, 0, 0.5F, 1);
    }
    return head;
}

void run_on_ogre(const Settings& settings) {
    const std::string mode = settings.text("mode", "nodes");
    Ogre::LogManager logs;
    logs.createLog("", true, false, true);
    Ogre::Root root("", "", "");
    // The newer render system is the faster one, but has no fixed-function lighting.
    root.loadPlugin(std::string(OGRE_PLUGINS "/RenderSystem_") +
                    (mode == "nodes" || mode == "baked" ? "GL" : "GL3Plus"));
    root.setRenderSystem(root.getAvailableRenderers()[0]);
    root.initialise(false);
    root.createRenderWindow("window", 16, 16, false)->setAutoUpdated(false);
    Ogre::ResourceGroupManager::getSingleton().initialiseAllResourceGroups();
    Ogre::SceneManager& manager = *root.createSceneManager();

    const Workload workload = make_workload(settings);
    OgreScene scene(manager, workload, mode);
    auto picture = Image::filled(2 * settings.width(), settings.height());
    const auto texture = Ogre::TextureManager::getSingleton().createManual(
        "target", RGN_DEFAULT, Ogre::TEX_TYPE_2D, picture.width, picture.height, 0,
        Ogre::PF_BYTE_RGBA, Ogre::TU_RENDERTARGET);
    Ogre::SceneNode* head = add_head(manager, *texture->getBuffer()->getRenderTarget());

    Stopwatch stopwatch(settings);
    std::vector<Pose<Model, Parent>> poses(settings.number("moving") > 0 ? workload.objects.size()
                                                                         : 0);
    for (int frame = 0; frame < settings.all_frames(); ++frame) {
        for (std::size_t i = 0; i < poses.size(); ++i) poses[i] = moved(scene.objects()[i], frame);
        const auto submit = [&] {
            if (!poses.empty()) scene.move(poses);
            head->setPosition(to_ogre(workload.head[frame].position.xyz()));
            head->setOrientation(to_ogre(workload.head[frame].rotation));
            root.renderOneFrame();
            glFlush();
        };
        stopwatch.time(submit, glFinish);
    }
    stopwatch.print();
    if (!settings.text("picture").empty()) {
        texture->getBuffer()->blitToMemory(
            {picture.width, picture.height, 1, Ogre::PF_BYTE_RGBA, picture.pixels.data()});
        save_peer_picture(picture, settings.text("picture"));
    }
    std::_Exit(0);  // Taking a large Ogre scene apart is slower than the whole benchmark.
}

}  // namespace
}  // namespace bench

int main(int count, char** words) {
    bench::run_on_ogre({count, words});
}
