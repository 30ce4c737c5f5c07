cmake_minimum_required(VERSION 3.21)
project(slide VERSION 1.1.0 LANGUAGES C DESCRIPTION "Optimal sliding-tile puzzle solver and pattern database builder")

option(SLIDE_TESTS "Build the tests, where cmocka is found" ${PROJECT_IS_TOP_LEVEL})
option(SLIDE_WERROR "Treat warnings in the product's source as errors" OFF)
option(SLIDE_ASSERTIONS "Check the invariants, whatever the build type" OFF)
set(SLIDE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(GNUInstallDirs)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SLIDE_DEPENDENCIES IMPORTED_TARGET GLOBAL libzstd>=1.4 libxxhash>=0.8 jansson>=2.11)
find_library(SLIDE_CSV_LIBRARY csv)
if(NOT SLIDE_DEPENDENCIES_FOUND OR NOT SLIDE_CSV_LIBRARY)
  message(FATAL_ERROR "slide needs zstd 1.4, xxHash 0.8, Jansson 2.11 and libcsv 3; on Debian: "
                      "apt install libzstd-dev libxxhash-dev libjansson-dev libcsv-dev")
endif()
set(SLIDE_LIBRARIES PkgConfig::SLIDE_DEPENDENCIES ${SLIDE_CSV_LIBRARY} OpenMP::OpenMP_C Threads::Threads m)

if(SLIDE_SANITIZE)
  add_compile_options(-fsanitize=${SLIDE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_compile_definitions(SLIDE_SANITIZED)
  add_link_options(-fsanitize=${SLIDE_SANITIZE})
endif()

if(SLIDE_ASSERTIONS)
  add_compile_options(-UNDEBUG)
endif()

# What all of the product's own source is compiled with.
add_library(slide_source INTERFACE)
target_include_directories(slide_source INTERFACE common common/include)
target_compile_definitions(slide_source INTERFACE _GNU_SOURCE)
target_link_libraries(slide_source INTERFACE ${SLIDE_LIBRARIES})
set(SLIDE_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla
                   -Wdouble-promotion -Wundef -Wwrite-strings $<$<BOOL:${SLIDE_WERROR}>:-Werror>)

# Part of the product, as objects. They hold machine code even under link-time optimisation, since the static library is
# joined from them.
function(slide_layer name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PUBLIC slide_source)
  target_compile_options(${name} PRIVATE ${SLIDE_WARNINGS} -fno-lto)
endfunction()

# The C files in these folders and below.
function(slide_sources variable)
  list(TRANSFORM ARGN APPEND /*.c)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

set(SLIDE_ISAS PORTABLE)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(SLIDE_X86 ON)
  list(APPEND SLIDE_ISAS AVX2 AVX512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND SLIDE_ISAS NEON)
endif()
set(SLIDE_AVX2_FLAGS -mavx2 -mbmi -mbmi2 -mpopcnt)
set(SLIDE_AVX512_FLAGS ${SLIDE_AVX2_FLAGS} -mavx512bw -mavx512vl -mavx512vbmi)

add_subdirectory(common)
add_subdirectory(pdbgen)
add_subdirectory(solver)
include(cmake/library.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
# Python could load neither a sanitized extension nor one for another machine.
if(PROJECT_IS_TOP_LEVEL AND NOT SLIDE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(python)
endif()
if(SLIDE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
