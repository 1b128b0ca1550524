// The field on OpenSceneGraph 3.6, with its split stereo, on one thread. `mode` is one of
//   grid     a transform for each object, in a quadtree
//   merged   geometry baked for each cell and colour, as its optimiser would
//   inst     instancing written by hand, with a shader that knows objects only turn about Z
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <span>

#include <osg/CullFace>
#include <osg/Geometry>
#include <osg/LightModel>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/VertexAttribDivisor>
#include <osgViewer/Viewer>

#include "core/fail.hpp"
#include "frames/peer.hpp"
#include "frames/stopwatch.hpp"
#include "frames/workload.hpp"

namespace bench {
namespace {

void open_context(int width, int height) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    const std::array wanted{EGL_SURFACE_TYPE,
                            EGL_PBUFFER_BIT,
                            EGL_RENDERABLE_TYPE,
                            EGL_OPENGL_BIT,
                            EGL_RED_SIZE,
                            8,
                            EGL_GREEN_SIZE,
                            8,
                            EGL_BLUE_SIZE,
                            8,
                            EGL_DEPTH_SIZE,
                            24,
                            EGL_NONE};
    const std::array size{EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint found = 0;
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(EGL_OPENGL_API);
    eglChooseConfig(display, wanted.data(), &config, 1, &found);
    EGLSurface surface = eglCreatePbufferSurface(display, config, size.data());
    if (eglMakeCurrent(display, surface, surface,
                       eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr)) == EGL_FALSE) {
        fail(ErrorCode::no_gpu, "there is no OpenGL context to be had through EGL");
    }
}

osg::Vec3 to_osg(const Vec3& v) {
    return {v.x, v.y, v.z};
}

// The sine and cosine of the yaw come from the half angles in the quaternion.
osg::Vec2 turn_of(const Quat& q) {
    return {2 * q.z * q.w, 1 - 2 * q.z * q.z};
}

osg::Matrix matrix_of(const Pose<Model, Parent>& pose, float scale) {
    const osg::Vec2 turn = turn_of(pose.rotation) * scale;
    const auto [x, y, z] = pose.position;
    return {turn.y(), turn.x(), 0, 0, -turn.x(), turn.y(), 0, 0, 0, 0, scale, 0, x, y, z, 1};
}

Pose<Model, Parent> at_rest(const Object& object) {
    return {Point<Parent>(object.position), rotation_z(radians(object.yaw))};
}

osg::Geometry* geometry_of(const Shape& shape) {
    auto* positions = new osg::Vec3Array;
    auto* normals = new osg::Vec3Array;
    for (const Vec3& position : shape.positions) positions->push_back(to_osg(position));
    for (const Vec3& normal : shape.normals) normals->push_back(to_osg(normal));
    auto* geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setVertexArray(positions);
    geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    geometry->addPrimitiveSet(
        new osg::DrawElementsUInt(GL_TRIANGLES, shape.indices.begin(), shape.indices.end()));
    return geometry;
}

struct FixedBound : osg::Drawable::ComputeBoundingBoxCallback {
    osg::BoundingBox computeBound(const osg::Drawable& /*drawable*/) const override { return box; }
    osg::BoundingBox box;
};

class OsgScene {
public:
    OsgScene(const Workload& workload, const std::string& mode, bool moves)
        : workload_(workload), moves_(moves) {
        state().setAttributeAndModes(new osg::CullFace);
        state().setMode(GL_RESCALE_NORMAL, osg::StateAttribute::ON);
        add_cells(root_, 0, 0, 8);
        for (const Paint& paint : workload.paints) {
            auto* material = new osg::Material;
            material->setDiffuse(osg::Material::FRONT_AND_BACK, {to_osg(paint.color), 1});
            material->setAmbient(osg::Material::FRONT_AND_BACK, {to_osg(paint.color), 1});
            paints_.emplace_back(new osg::StateSet)->setAttribute(material);
        }
        const auto batch_of = [&](const Object& object) {
            return std::pair(cell_of(object.position),
                             mode == "merged" ? object.paint : object.shape);
        };
        std::ranges::stable_sort(objects_, {}, batch_of);
        const auto add = mode == "grid"     ? &OsgScene::add_nodes
                         : mode == "merged" ? &OsgScene::merge
                                            : &OsgScene::add_instances;
        for (auto next = objects_.begin(); next != objects_.end();) {
            const auto batch = std::ranges::equal_range(objects_, batch_of(*next), {}, batch_of);
            (this->*add)(batch, *cells_[cell_of(next->position)]);
            next = batch.end();
        }
        if (mode == "inst") add_shaders();
    }

    osg::Group* root() const { return root_; }
    osg::StateSet& state() const { return *root_->getOrCreateStateSet(); }
    const std::vector<Object>& objects() const { return objects_; }

    void move(const std::vector<Pose<Model, Parent>>& poses) {
        for (std::size_t i = 0; i < nodes_.size(); ++i)
            nodes_[i]->setMatrix(matrix_of(poses[i], objects_[i].scale));
        std::size_t next = 0;
        for (const auto& [places, turns] : batches_) {
            for (std::size_t i = 0; i < places->size(); ++i, ++next) {
                const osg::Vec2 turn = turn_of(poses[next].rotation);
                (*places)[i] = {to_osg(poses[next].position.xyz()), objects_[next].scale};
                (*turns)[i] = {turn.x(), turn.y(), static_cast<float>(objects_[next].paint), 0};
            }
            places->dirty();
            turns->dirty();
        }
        root_->getBound();
    }

private:
    void add_cells(osg::Group* parent, int x, int y, int size) {
        if (size == 1) cells_[y * 8 + x] = parent;
        for (int quarter = 0; size > 1 && quarter < 4; ++quarter) {
            auto* child = new osg::Group;
            parent->addChild(child);
            add_cells(child, x + quarter % 2 * size / 2, y + quarter / 2 * size / 2, size / 2);
        }
    }

    void add_nodes(std::span<const Object> batch, osg::Group& cell) {
        osg::ref_ptr<osg::Geometry>& shape = shapes_[batch[0].shape];
        if (!shape) shape = geometry_of(workload_.shapes[batch[0].shape]);
        for (const Object& object : batch) {
            auto* node = nodes_.emplace_back(
                new osg::MatrixTransform(matrix_of(at_rest(object), object.scale)));
            node->setDataVariance(moves_ ? osg::Object::DYNAMIC : osg::Object::STATIC);
            node->setStateSet(paints_[object.paint]);
            node->addChild(shape);
            cell.addChild(node);
        }
    }

    void merge(std::span<const Object> batch, osg::Group& cell) {
        Shape all;
        for (const Object& object : batch) {
            const Shape& shape = workload_.shapes[object.shape];
            const Quat turn = at_rest(object).rotation;
            for (const std::uint32_t index : shape.indices)
                all.indices.push_back(index + all.positions.size());
            for (const Vec3& position : shape.positions)
                all.positions.push_back(rotate(position * object.scale, turn) + object.position);
            for (const Vec3& normal : shape.normals) all.normals.push_back(rotate(normal, turn));
        }
        osg::Geometry* geometry = geometry_of(all);
        geometry->setStateSet(paints_[batch[0].paint]);
        cell.addChild(geometry);
    }

    void add_instances(std::span<const Object> batch, osg::Group& cell) {
        osg::Geometry* geometry = geometry_of(workload_.shapes[batch[0].shape]);
        geometry->getPrimitiveSet(0)->setNumInstances(static_cast<int>(batch.size()));
        const auto& [places, turns] = batches_.emplace_back(new osg::Vec4Array, new osg::Vec4Array);
        auto* bound = new FixedBound;
        for (const Object& object : batch) {
            places->push_back({to_osg(object.position), object.scale});
            turns->push_back(
                {std::sin(object.yaw), std::cos(object.yaw), static_cast<float>(object.paint), 0});
            bound->box.expandBy(osg::BoundingSphere(to_osg(object.position), object.scale + 0.5F));
        }
        auto* buffer = new osg::VertexBufferObject;
        buffer->setUsage(moves_ ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
        places->setVertexBufferObject(buffer);
        turns->setVertexBufferObject(buffer);
        geometry->setVertexAttribArray(6, places, osg::Array::BIND_PER_VERTEX);
        geometry->setVertexAttribArray(7, turns, osg::Array::BIND_PER_VERTEX);
        geometry->setComputeBoundingBoxCallback(bound);
        cell.addChild(geometry);
    }

    void add_shaders() const {
        auto* program = new osg::Program;
        program->addShader(new osg::Shader(osg::Shader::VERTEX, R"(#version 120
            attribute vec4 place, turn;
            uniform vec3 palette[32];
            varying vec3 n, color;
            void main() {
                mat3 rotation = mat3(turn.y, turn.x, 0, -turn.x, turn.y, 0, 0, 0, 1);
                n = rotation * gl_Normal;
                color = palette[int(turn.z)];
                gl_Position = gl_ModelViewProjectionMatrix * vec4(rotation * gl_Vertex.xyz * place.w + place.xyz, 1);
            })"));
        program->addShader(new osg::Shader(osg::Shader::FRAGMENT, peer_fragment_shader()));
        program->addBindAttribLocation("place", 6);
        program->addBindAttribLocation("turn", 7);
        auto* palette = new osg::Uniform(osg::Uniform::FLOAT_VEC3, "palette", 32);
        for (unsigned i = 0; i < 32; ++i) palette->setElement(i, to_osg(workload_.paints[i].color));
        state().setAttribute(program);
        state().addUniform(palette);
        for (const unsigned attribute : {6, 7})
            state().setAttribute(new osg::VertexAttribDivisor(attribute, 1));
    }

    const Workload& workload_;
    bool moves_;
    std::vector<Object> objects_ = workload_.objects;
    osg::ref_ptr<osg::Group> root_ = new osg::Group;
    std::array<osg::Group*, cell_count> cells_{};
    std::map<int, osg::ref_ptr<osg::Geometry>> shapes_;
    std::vector<osg::ref_ptr<osg::StateSet>> paints_;
    std::vector<osg::MatrixTransform*> nodes_;
    std::vector<std::pair<osg::Vec4Array*, osg::Vec4Array*>> batches_;
};

void set_up_viewer(osgViewer::Viewer& viewer, const OsgScene& scene, int width, int height) {
    osg::DisplaySettings& display = *osg::DisplaySettings::instance();
    display.setStereo(true);
    display.setStereoMode(osg::DisplaySettings::HORIZONTAL_SPLIT);
    display.setDisplayType(osg::DisplaySettings::HEAD_MOUNTED_DISPLAY);
    display.setEyeSeparation(eye_distance);
    display.setSplitStereoAutoAdjustAspectRatio(false);
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setUpViewerAsEmbeddedInWindow(0, 0, width, height);
    viewer.setLightingMode(osg::View::SKY_LIGHT);
    viewer.getLight()->setPosition({to_osg(to_sun), 0});
    viewer.getLight()->setDiffuse({0.8F, 0.8F, 0.8F, 1});
    viewer.getLight()->setAmbient({0, 0, 0, 1});
    auto* ambient = new osg::LightModel;
    ambient->setAmbientIntensity({0.2F, 0.2F, 0.2F, 1});
    scene.state().setAttribute(ambient);
    osg::Camera& camera = *viewer.getCamera();
    camera.setClearColor({0, 0, 0, 1});
    camera.setProjectionMatrixAsPerspective(field_of_view.degrees(), 1, near_distance,
                                            far_distance);
    camera.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    // The default also drops objects under two pixels, which changes the picture.
    camera.setCullingMode(osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING);
    viewer.setSceneData(scene.root());
    viewer.realize();
}

void run_on_osg(const Settings& settings) {
    const int width = 2 * settings.width();
    const int height = settings.height();
    open_context(width, height);
    const Workload workload = make_workload(settings);
    std::vector<Pose<Model, Parent>> poses(settings.number("moving") > 0 ? workload.objects.size()
                                                                         : 0);
    OsgScene scene(workload, settings.text("mode", "grid"), !poses.empty());
    osgViewer::Viewer viewer;
    set_up_viewer(viewer, scene, width, height);

    Stopwatch stopwatch(settings);
    for (int frame = 0; frame < settings.all_frames(); ++frame) {
        for (std::size_t i = 0; i < poses.size(); ++i) poses[i] = moved(scene.objects()[i], frame);
        const auto submit = [&] {
            if (!poses.empty()) scene.move(poses);
            const auto& head = workload.head[frame];
            viewer.getCamera()->setViewMatrixAsLookAt(to_osg(head.position.xyz()),
                                                      to_osg((Point<Head>{0, 1, 0} * head).xyz()),
                                                      {0, 0, 1});
            viewer.frame(frame / frames_per_second);
            glFlush();
        };
        stopwatch.time(submit, glFinish);
    }
    stopwatch.print();
    if (!settings.text("picture").empty()) {
        auto picture = Image::filled(width, height);
        for (int y = 0; y < height; ++y)
            glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &picture.at(0, y));
        save_peer_picture(picture, settings.text("picture"));
    }
    std::_Exit(0);  // As for Ogre.
}

}  // namespace
}  // namespace bench

int main(int count, char** words) {
    bench::run_on_osg({count, words});
}
