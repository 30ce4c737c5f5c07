# libslide, shared and static, from the layers' objects.
list(TRANSFORM SLIDE_ISAS PREPEND slide_lanes_ OUTPUT_VARIABLE lanes)
set(SLIDE_LAYERS slide_base slide_common slide_builder slide_solver ${lanes})
set(objects)
foreach(layer ${SLIDE_LAYERS})
  list(APPEND objects $<TARGET_OBJECTS:${layer}>)
endforeach()

add_library(slide SHARED ${objects})
# This number changes only if programs already built would break, which tests/unit/test_interface.c guards against.
set_target_properties(slide PROPERTIES VERSION 2.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH} SOVERSION 2)

# An archive ignores visibility, so its objects are joined into one whose hidden names are then made local.
add_custom_command(OUTPUT slide.o
  COMMAND ${CMAKE_LINKER} -r -o slide.o ${objects}
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden slide.o
  DEPENDS ${SLIDE_LAYERS} ${objects} COMMAND_EXPAND_LISTS)
add_library(slide_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/slide.o)
set_target_properties(slide_static PROPERTIES OUTPUT_NAME slide LINKER_LANGUAGE C)

foreach(library slide slide_static)
  add_library(slide::${library} ALIAS ${library})
  # Installed, the archive names its needs as plain libraries, so that the package finds nothing else.
  # OpenMP's are named by their paths, since the user's compiler may be another.
  target_link_libraries(${library} PRIVATE "$<BUILD_INTERFACE:${SLIDE_LIBRARIES}>"
                        "$<INSTALL_INTERFACE:${SLIDE_DEPENDENCIES_LIBRARIES};csv;${OpenMP_C_LIBRARIES};m>")
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/common/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
