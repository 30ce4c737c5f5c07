# The pruning automata, as pairs of box and depth: see search/pruning/automaton.h.
set(SLIDE_AUTOMATA 3 2  4 14  5 14)
add_executable(slide_generate search/pruning/generate.c)
target_include_directories(slide_generate PRIVATE .)
target_link_libraries(slide_generate PRIVATE slide_source)
target_compile_options(slide_generate PRIVATE ${SLIDE_WARNINGS} -O2 -fno-sanitize=all)
set_target_properties(slide_generate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(SLIDE_AUTOMATA_SOURCE "" CACHE FILEPATH "solver/automata.c of another build, to use instead of generating it")
if(NOT SLIDE_AUTOMATA_SOURCE)
  set(SLIDE_AUTOMATA_SOURCE ${CMAKE_CURRENT_BINARY_DIR}/automata.c)
  add_custom_command(OUTPUT automata.c COMMAND slide_generate automata.c ${SLIDE_AUTOMATA} DEPENDS slide_generate
                     COMMENT "Generating the pruning automata")
endif()

slide_layer(slide_solver
  arsenal.c choose.c estimate.c ida.c solver.c spec.c
  batch/batch.c batch/job.c batch/journal.c batch/lender.c batch/protocol.c batch/server.c batch/single.c
  batch/steward.c batch/wire.c
  heuristic/heuristic.c heuristic/view.c heuristic/walking.c
  search/attempt.c search/beam.c search/best_first.c search/crew.c search/frontier.c search/iteration.c
  search/lanes.c search/plain.c search/scout.c search/units.c
  search/kernels/plan.c search/kernels/portable.c ${SLIDE_AUTOMATA_SOURCE})
target_include_directories(slide_solver PUBLIC . ../pdbgen)
if(SLIDE_X86)
  target_sources(slide_solver PRIVATE search/kernels/avx2.c search/kernels/avx512.c)
  set_source_files_properties(search/kernels/avx2.c PROPERTIES COMPILE_OPTIONS "${SLIDE_AVX2_FLAGS}")
  set_source_files_properties(search/kernels/avx512.c PROPERTIES COMPILE_OPTIONS "${SLIDE_AVX512_FLAGS}")
endif()

slide_layer(ida_cli
  cli/check.c cli/clash.c cli/estimate.c cli/input.c cli/playback.c cli/report.c cli/row.c cli/scramble.c cli/settings.c
  cli/solve.c
  compare/chart.c compare/command.c compare/page.c compare/summary.c)
target_include_directories(ida_cli PUBLIC .)
add_executable(ida cli/main.c)
target_compile_options(ida PRIVATE ${SLIDE_WARNINGS})
target_link_libraries(ida PRIVATE ida_cli slide_cli slide_base slide_static)

option(SLIDE_MPI "Build ida-mpi, where MPI is found" ${PROJECT_IS_TOP_LEVEL})
if(SLIDE_MPI)
  find_package(MPI QUIET COMPONENTS C)
endif()
if(SLIDE_MPI AND MPI_C_FOUND)
  add_executable(ida-mpi mpi/main.c)
  target_compile_options(ida-mpi PRIVATE ${SLIDE_WARNINGS})
  target_link_libraries(ida-mpi PRIVATE ida_cli slide_cli slide_base slide_static MPI::MPI_C)
endif()
