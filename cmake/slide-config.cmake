# find_package(slide) gives slide::slide (shared) and slide::slide_static, which needs OpenMP, zstd, xxHash, Jansson and libcsv.
include("${CMAKE_CURRENT_LIST_DIR}/slide-targets.cmake")
