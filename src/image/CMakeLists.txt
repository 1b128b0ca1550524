vergence_module(image USES core LIBRARIES PkgConfig::vergence_codecs)

# Only Debian has stb as a library, so its one reader that is needed is compiled in.
find_path(VERGENCE_STB_INCLUDE stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(vergence_image SYSTEM PRIVATE ${VERGENCE_STB_INCLUDE})
set_source_files_properties(hdr.cpp PROPERTIES COMPILE_DEFINITIONS
    "STB_IMAGE_IMPLEMENTATION;STB_IMAGE_STATIC;STBI_ONLY_HDR")
