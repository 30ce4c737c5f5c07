# Plumbing that the library and the tools each have a copy of.
slide_sources(base base)
list(FILTER base EXCLUDE REGEX "/(isa|version).c$")
slide_layer(slide_base ${base})

include(${PROJECT_SOURCE_DIR}/data/partitions/presets.cmake)
slide_sources(common puzzle text pdb)
slide_layer(slide_common base/isa.c base/version.c ${common} ${SLIDE_PRESET_SOURCE})
set_source_files_properties(base/version.c PROPERTIES COMPILE_DEFINITIONS SLIDE_VERSION="${PROJECT_VERSION}")

slide_sources(cli cli)
slide_layer(slide_cli ${cli})
