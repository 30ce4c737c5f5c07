# Plumbing that the library and the tools each have a copy of.
slide_layer(slide_base base/error.c base/file.c base/machine.c base/text.c)

include(${PROJECT_SOURCE_DIR}/data/partitions/presets.cmake)
slide_layer(slide_common
  base/isa.c base/version.c
  puzzle/board.c puzzle/geometry.c puzzle/scramble.c
  puzzle/text/columns.c puzzle/text/directive.c puzzle/text/moves.c puzzle/text/reader.c puzzle/text/rows.c
  puzzle/text/lines.c puzzle/text/parse.c puzzle/text/respell.c puzzle/text/source.c puzzle/text/titles.c puzzle/text/tokens.c
  pdb/catalog.c pdb/format.c pdb/layout.c pdb/partition.c pdb/partition_text.c pdb/pattern.c pdb/presets.c
  pdb/store.c pdb/table.c ${SLIDE_PRESET_SOURCE})
set_source_files_properties(base/version.c PROPERTIES COMPILE_DEFINITIONS SLIDE_VERSION="${PROJECT_VERSION}")

slide_layer(slide_cli cli/help.c cli/options.c cli/terminal.c cli/tool.c)
