# Plumbing that the library and the tools each have a copy of.
slide_layer(slide_base base/error.c base/file.c base/lock.c base/machine.c base/output.c base/stream.c base/text.c)

include(${PROJECT_SOURCE_DIR}/data/partitions/presets.cmake)
slide_layer(slide_common
  base/isa.c base/version.c
  puzzle/board.c puzzle/geometry.c puzzle/scramble.c
  text/window.c
  text/tokens/tiles.c text/tokens/tokens.c text/tokens/words.c
  text/records/csv.c text/records/json.c text/records/lines.c text/records/record.c text/records/records.c
  text/boards/boards.c text/boards/columns.c text/boards/flat.c text/boards/grid.c text/boards/numbers.c
  text/boards/rows.c text/boards/source.c text/boards/survey.c
  text/reader.c text/parse.c text/moves.c
  pdb/catalog.c pdb/format.c pdb/layout.c pdb/partition.c pdb/partition_text.c pdb/pattern.c pdb/presets.c
  pdb/store.c pdb/table.c ${SLIDE_PRESET_SOURCE})
set_source_files_properties(base/version.c PROPERTIES COMPILE_DEFINITIONS SLIDE_VERSION="${PROJECT_VERSION}")

slide_layer(slide_cli cli/help.c cli/options.c cli/terminal.c cli/tool.c)
