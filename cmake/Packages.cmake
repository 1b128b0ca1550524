# `cpack` makes a .deb and a tarball of what is installed.

# These are compiled into the libraries or the tool, so their notices go along.
foreach(package fonts-dejavu-core libcli11-dev libimgui-dev libstb-dev nlohmann-json3-dev)
    install(FILES /usr/share/doc/${package}/copyright OPTIONAL
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package})
endforeach()

# The libraries are static, so a program that uses them links all that they do.
file(STRINGS scripts/packages/build.txt needed REGEX "^(lib.*-dev|glslc|pkgconf)$")
list(REMOVE_ITEM needed libcli11-dev)
list(JOIN needed ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Vergence authors")
set(CPACK_PACKAGE_DESCRIPTION "Typed maths, a single-pass stereo Vulkan renderer, and OpenXR, OpenVR\n\
and a headset simulator behind one interface.")
set(CPACK_PACKAGE_FILE_NAME vergence-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libopenvr-api1)
include(CPack)
