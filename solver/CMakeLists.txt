# The pruning automata, as pairs of box and depth: see search/ida/pruning/automaton.h.
set(SLIDE_AUTOMATA 3 2  4 14  5 14)
add_executable(slide_generate search/ida/pruning/generate.c)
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

slide_sources(sources lanes heuristic search solve batch distributed partition_search)
list(FILTER sources EXCLUDE REGEX "/generate.c$")
set(lane_sources ${sources})
list(FILTER sources EXCLUDE REGEX "_lanes.c$")
list(FILTER lane_sources INCLUDE REGEX "_lanes.c$")
set(SLIDE_LANE_SOURCES ${lane_sources} PARENT_SCOPE)

slide_layer(slide_solver ${sources} ${SLIDE_AUTOMATA_SOURCE})
target_include_directories(slide_solver PUBLIC . ../pdbgen PRIVATE ../data)
# A kind of heuristic seldom needs all that its functions are given.
slide_sources(kinds heuristic/kinds)
set_source_files_properties(${kinds} PROPERTIES COMPILE_OPTIONS -Wno-unused-parameter)

# Each NAME_lanes.c is compiled once for each instruction set.
foreach(isa ${SLIDE_ISAS})
  slide_layer(slide_lanes_${isa} ${lane_sources})
  target_include_directories(slide_lanes_${isa} PRIVATE .)
  target_compile_definitions(slide_lanes_${isa} PRIVATE LANES_${isa})
  target_compile_options(slide_lanes_${isa} PRIVATE ${SLIDE_${isa}_FLAGS})
endforeach()

slide_sources(cli cli compare)
list(FILTER cli EXCLUDE REGEX "/main.c$")
slide_layer(ida_cli ${cli})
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

# Not installed: it makes the weights in data/score.
list(TRANSFORM SLIDE_ISAS PREPEND slide_lanes_ OUTPUT_VARIABLE lanes)
add_executable(fit_score EXCLUDE_FROM_ALL ../scripts/fit_score.c)
target_compile_options(fit_score PRIVATE ${SLIDE_WARNINGS})
target_link_libraries(fit_score PRIVATE slide_base slide_common slide_builder slide_solver ${lanes})
