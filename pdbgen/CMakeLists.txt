slide_layer(slide_builder export.c open_or_build.c save.c verify.c verify_coloured.c
  builder/bfs.c builder/build.c builder/coloured_bfs.c builder/pull_portable.c builder/word_map.c)
target_include_directories(slide_builder PUBLIC .)
if(SLIDE_X86)
  target_sources(slide_builder PRIVATE builder/pull_avx2.c)
  set_source_files_properties(builder/pull_avx2.c PROPERTIES COMPILE_OPTIONS "${SLIDE_AVX2_FLAGS}")
endif()

slide_sources(cli cli)
slide_layer(pdbgen_cli ${cli})
add_executable(pdbgen)
target_link_libraries(pdbgen PRIVATE pdbgen_cli slide_cli slide_base slide_static)
