# The Python package's extension, which holds the whole library and keeps to the stable ABI.
if(SKBUILD)
  set(need REQUIRED)
  if(NOT SKBUILD_PROJECT_VERSION VERSION_EQUAL PROJECT_VERSION)
    message(FATAL_ERROR "pyproject.toml and CMakeLists.txt give different versions")
  endif()
endif()
find_package(Python 3.11 QUIET ${need} COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  return()
endif()

slide_sources(sources native)
# It says what ida does of unsolvable boards, and draws the same pictures.
list(APPEND sources ../solver/cli/film.c ../solver/cli/recording.c ../solver/cli/unsolvable.c)
Python_add_library(slide_python MODULE ${sources})
target_compile_definitions(slide_python PRIVATE Py_LIMITED_API=0x030B0000)
target_compile_options(slide_python PRIVATE ${SLIDE_WARNINGS} -Wno-unused-parameter)
target_include_directories(slide_python PRIVATE ../solver)
target_link_libraries(slide_python PRIVATE slide_base slide_static)
target_link_options(slide_python PRIVATE LINKER:--exclude-libs,ALL) # so that no other libslide in the process mixes with it
set_target_properties(slide_python PROPERTIES OUTPUT_NAME _native SUFFIX .abi3.so EXCLUDE_FROM_ALL ON
                                              LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/slide)

if(SKBUILD)
  install(TARGETS slide_python DESTINATION slide COMPONENT python)
else()
  # With links to the rest beside it, this folder of the build can be on PYTHONPATH.
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} slide/*.py)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/slide)
  foreach(file ${files})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} SYMBOLIC)
  endforeach()
endif()
