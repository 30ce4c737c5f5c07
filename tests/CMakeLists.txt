# Tests labelled "quick" need no large table, and are the ones that run under sanitizers and emulators.
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
find_package(Python3 COMPONENTS Interpreter)
if(NOT CMOCKA_FOUND OR NOT Python3_FOUND)
  message(STATUS "The tests need cmocka and Python 3, and are left out; scripts/test installs them")
  return()
endif()

# `cmake --build build` makes only the product, and the target `tests` adds these.
add_custom_target(tests)
add_library(test_support OBJECT EXCLUDE_FROM_ALL unit/support.c unit/rig.c oracle/oracle.c)
target_include_directories(test_support PUBLIC oracle ../solver ../pdbgen)
target_link_libraries(test_support PUBLIC slide_source PkgConfig::CMOCKA)

# unit_test(NAME SOURCE LAYER...)
function(unit_test name source)
  add_executable(test_${name} EXCLUDE_FROM_ALL unit/test_${source}.c)
  target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(tests test_${name})
  add_test(NAME unit.${name} COMMAND test_${name})
  set_tests_properties(unit.${name} PROPERTIES LABELS "quick;unit" TIMEOUT 600)
endfunction()

foreach(name anytime automaton board calls damage interface kernels link parallel reader rules sampler search tables)
  unit_test(${name} ${name} ${SLIDE_LAYERS})
endforeach()

# Stands for a test that cannot be built here, so that its absence shows.
function(skipped_test name need)
  add_test(NAME ${name} COMMAND sh -c "echo 'skipped: needs ${need}'; exit 77")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# The AVX-512 kernel's source, through SIMDe, in place of its real objects.
find_path(SIMDE_DIR simde/x86/avx512.h)
if(SIMDE_DIR AND SLIDE_X86)
  add_library(emulated_avx512 OBJECT EXCLUDE_FROM_ALL ${SLIDE_LANE_SOURCES})
  target_include_directories(emulated_avx512 BEFORE PRIVATE emulation ../solver)
  target_compile_definitions(emulated_avx512 PRIVATE LANES_AVX512)
  target_compile_options(emulated_avx512 PRIVATE -O1 -Wno-psabi -fno-sanitize=all)
  target_link_libraries(emulated_avx512 PRIVATE slide_source)
  set_target_properties(emulated_avx512 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  list(TRANSFORM SLIDE_LAYERS REPLACE slide_lanes_AVX512 emulated_avx512 OUTPUT_VARIABLE emulated_layers)
  unit_test(emulated_kernel kernels ${emulated_layers})
  target_compile_definitions(test_emulated_kernel PRIVATE SLIDE_EMULATION)
elseif(SLIDE_X86)
  skipped_test(unit.emulated_kernel SIMDe)
endif()

add_dependencies(tests fit_score)
if(TARGET slide_python)
  add_dependencies(tests slide_python)
endif()

add_executable(host EXCLUDE_FROM_ALL hosts/host.c)
target_link_libraries(host PRIVATE slide::slide slide_source)
add_dependencies(tests host)

add_executable(example_c EXCLUDE_FROM_ALL ../docs/examples/solve.c)
target_link_libraries(example_c PRIVATE slide::slide)
add_dependencies(tests example_c)

# Libraries that the end-to-end tests preload.
function(mock name)
  add_library(mock_${name} MODULE EXCLUDE_FROM_ALL mocks/${name}.c)
  target_compile_definitions(mock_${name} PRIVATE _GNU_SOURCE)
  target_link_libraries(mock_${name} PRIVATE ${ARGN})
  set_target_properties(mock_${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} C_VISIBILITY_PRESET default)
  add_dependencies(tests mock_${name})
endfunction()
mock(system ${CMAKE_DL_LIBS})
if(TARGET ida-mpi)
  find_package(MPI QUIET COMPONENTS C)
  mock(mpi MPI::MPI_C)
endif()

# The Python package's tests need NumPy, which a Python of the user's own may lack though the system's has it.
foreach(python ${Python3_EXECUTABLE} /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import numpy" RESULT_VARIABLE lacks_numpy OUTPUT_QUIET ERROR_QUIET)
  if(NOT lacks_numpy)
    set(Python3_EXECUTABLE ${python})
    break()
  endif()
endforeach()

function(end_to_end name labels)
  add_test(NAME cli.${name} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/cli/test_${name}.py)
  set_tests_properties(cli.${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT
    "SLIDE_BUILD_DIR=${PROJECT_BINARY_DIR};SLIDE_SANITIZE=${SLIDE_SANITIZE};PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1")
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  foreach(name answers checkpoints compare folder forecast inputs lengths messages pdbgen review round_trip rules solve)
    end_to_end(${name} quick)
  endforeach()
  foreach(name any_size docs extending faults files hosts large library machines mpi page partition_search python reference summary)
    end_to_end(${name} full)
  endforeach()
  set_tests_properties(unit.search unit.rules cli.reference cli.large cli.solve cli.docs cli.mpi PROPERTIES COST 100) # the longest start first
endif()

if(SLIDE_SANITIZE MATCHES "fuzzer")
  foreach(name boards checkpoints moves partitions tables)
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL fuzz/${name}.c)
    target_link_libraries(fuzz_${name} PRIVATE ${SLIDE_LAYERS} -fsanitize=fuzzer)
    add_dependencies(tests fuzz_${name})
  endforeach()
endif()
