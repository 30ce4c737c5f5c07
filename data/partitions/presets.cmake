# Builds every .partition file of this folder into the library. A comment "# auto: N" in a file is its rank.
file(GLOB files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.partition)
list(SORT files COMPARE NATURAL)
set(entries "")
foreach(file ${files})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  get_filename_component(name ${file} NAME_WLE)
  file(READ ${file} drawing)
  set(rank 0)
  if(drawing MATCHES "# auto: ([0-9]+)")
    set(rank ${CMAKE_MATCH_1})
  endif()
  string(REGEX REPLACE "#[^\n]*\n" "" drawing "${drawing}")
  string(REGEX MATCHALL "[^\n]+" rows "${drawing}")
  list(LENGTH rows height)
  list(GET rows 0 row)
  string(REGEX MATCHALL "[^ \r]" cells "${row}")
  list(LENGTH cells width)
  string(REGEX REPLACE "\r?\n" "\\\\n" drawing "${drawing}")
  string(APPEND entries "    {\"${name}\", ${rank}, {${width}, ${height}}, \"${drawing}\"},\n")
endforeach()
set(SLIDE_PRESET_SOURCE ${CMAKE_CURRENT_BINARY_DIR}/preset_files.c)
file(CONFIGURE OUTPUT ${SLIDE_PRESET_SOURCE} @ONLY CONTENT "#include \"pdb/presets.h\"
const preset_file PRESET_FILES[] = {
@entries@};
const size_t PRESET_FILE_COUNT = sizeof PRESET_FILES / sizeof *PRESET_FILES;
")
