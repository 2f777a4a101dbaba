# Turns test files into programs and CTest entries, for one configuration at a time.

set(requirement_marks cpu gpu emulated cuda hip nvcc)

function(impel_skip_test name reason)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo "${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION ".")
endfunction()

# Sets `marks` to the words of the file's `// build:` lines, `required` to those that restrict
# it, and `fits` to whether the configuration may build it.
function(impel_read_marks source configuration)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(STRINGS "${source}" lines REGEX "^// build:")
  string(REPLACE "// build:" "" lines "${lines}")
  string(REGEX MATCHALL "[a-z_]+" marks "${lines}")
  set(required ${marks})
  list(REMOVE_ITEM required alone sample costly drop_in)
  set(fits TRUE)
  foreach(mark IN LISTS required)
    if(NOT mark IN_LIST requirement_marks)
      message(FATAL_ERROR "${source}: '${mark}' is no build mark; docs/internals/testing.md lists them.")
    elseif(NOT mark IN_LIST ${configuration}_TRAITS)
      set(fits FALSE)
    endif()
  endforeach()
  if("costly" IN_LIST marks AND NOT IMPEL_TEST_FULL AND
     NOT configuration IN_LIST costly_configurations)
    set(fits FALSE)
  endif()
  foreach(result marks required fits)
    set(${result} "${${result}}" PARENT_SCOPE)
  endforeach()
endfunction()

function(impel_can_run configuration result)
  set(${result} FALSE PARENT_SCOPE)
  if(${configuration}_TRAITS MATCHES "cpu|emulated" OR configuration STREQUAL "${IMPEL_CARD}")
    set(${result} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Further arguments go to impel_add_program.
function(impel_add_test name configuration)
  set(traits ${${configuration}_TRAITS})
  set(options -Wall -Wextra "-I${PROJECT_SOURCE_DIR}/test")
  if(IMPEL_WARNINGS_AS_ERRORS AND "nvcc" IN_LIST traits)
    list(APPEND options -Werror=all-warnings)
  elseif(IMPEL_WARNINGS_AS_ERRORS)
    list(APPEND options -Werror)
  endif()
  if(NOT "gpu" IN_LIST traits OR "emulated" IN_LIST traits)
    list(APPEND options -Wno-psabi)  # g++ remarks on every over-aligned argument.
  endif()
  list(APPEND options ${${configuration}_TEST_OPTIONS} ${IMPEL_TEST_OPTIONS})
  if("-G" IN_LIST ARGN)
    list(REMOVE_ITEM options -lineinfo ${quick_nvcc} ${threaded_nvcc})  # nvcc warns that -G overrides them.
  endif()

  set(test ${configuration}/${name})
  impel_add_program(${test} ${configuration} ${ARGN} OPTIONS ${options})
  if("nvcc" IN_LIST traits)
    set_property(GLOBAL APPEND PROPERTY impel_nvcc_programs "${CMAKE_CURRENT_BINARY_DIR}/${test}")
  endif()
  impel_can_run(${configuration} runs)
  if(runs)
    add_test(NAME ${test} COMMAND ${IMPEL_TEST_LAUNCHER} "${CMAKE_CURRENT_BINARY_DIR}/${test}"
      WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    # Programs run side by side, and a spinning OpenMP thread would hold a core that another needs.
    set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT OMP_WAIT_POLICY=passive)
    if(name MATCHES "^(backend|property)$")
      set_tests_properties(${test} PROPERTIES COST 60)  # The longest start first.
    endif()
    if(test STREQUAL "${IMPEL_CARD}/backend")
      set_tests_properties(${test} PROPERTIES RUN_SERIAL TRUE)  # It takes all of the card's memory.
    endif()
  else()
    impel_skip_test(${test} "compiled, but there is no such GPU to run it on")
  endif()
endfunction()

# One program per folder, and one for each file that must stand alone. A unity build joins the
# folders, which share their headers and some instantiations, but lets backend/ run beside the rest.
function(impel_add_suite configuration)
  set(is_sampled TRUE)
  if(IMPEL_TEST_FULL OR configuration IN_LIST whole_suite_configurations)
    set(is_sampled FALSE)
  endif()
  impel_can_run(${configuration} runs)

  foreach(source IN LISTS ARGN)
    impel_read_marks("${source}" ${configuration})
    file(RELATIVE_PATH path "${CMAKE_CURRENT_SOURCE_DIR}" "${source}")
    if(NOT fits)
      continue()
    elseif(is_sampled AND ${configuration}_files AND NOT path MATCHES "${${configuration}_files}")
      continue()
    elseif(is_sampled AND NOT (required OR marks MATCHES "sample|costly" OR path MATCHES "^backend/"))
      continue()
    endif()

    string(REGEX REPLACE "/.*" "" program "${path}")
    if(IMPEL_TEST_UNITY AND NOT IMPEL_TEST_FULL AND NOT (runs AND program STREQUAL "backend"))
      set(program joined)
    endif()
    if("alone" IN_LIST marks OR "drop_in" IN_LIST marks)
      string(REGEX REPLACE "_test.cpp$" "" program "${path}")
      string(REPLACE "/" "." program "${program}")
    endif()
    if("drop_in" IN_LIST marks)
      set(${program}_options "-I${IMPEL_INCLUDE_DIR}/drop_in")
    endif()
    list(APPEND programs ${program})
    list(APPEND ${program}_sources "${source}")
    get_property(libraries SOURCE "${source}" PROPERTY IMPEL_LIBRARIES)
    list(APPEND ${program}_libraries ${libraries})
  endforeach()

  # These spend longer in the emulator than in the compiler. -Og guesses wrongly about unset values.
  if("emulated" IN_LIST ${configuration}_TRAITS)
    set(backend_options -Og -Wno-maybe-uninitialized)
  endif()

  list(REMOVE_DUPLICATES programs)
  foreach(program IN LISTS programs)
    if(IMPEL_TEST_UNITY)
      impel_join_sources(${program}_sources ${configuration}/${program}.cpp)
    endif()
    impel_add_test(${program} ${configuration} SOURCES ${${program}_sources}
      OPTIONS ${${program}_options} LIBRARIES GTest::gtest_main GTest::gtest ${${program}_libraries})
  endforeach()
endfunction()

# Each example checks its own results, so running it is a test.
function(impel_add_examples configuration)
  foreach(source IN LISTS ARGN)
    impel_read_marks("${source}" ${configuration})
    cmake_path(GET source STEM name)
    if(fits AND (IMPEL_TEST_FULL OR configuration IN_LIST all_examples_configurations OR
                 (marks AND NOT ${configuration}_files)))
      impel_add_test(example.${name} ${configuration} SOURCES "${source}")
    endif()
  endforeach()
endfunction()
