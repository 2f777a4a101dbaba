# One suite, built once per configuration. docs/testing.md describes the `// build:` marks.

include(ProcessorCount)
ProcessorCount(cores)
string(REGEX MATCH "^[1-7]$" few_cores ${cores})

set(IMPEL_TEST_ONLY "" CACHE STRING "Configurations and self-contained folders; empty means all")
set(IMPEL_TEST_FILES "." CACHE STRING "A regular expression that the suite's files must match")
set(IMPEL_TEST_LAUNCHER "" CACHE STRING "A command that runs each test program")
option(IMPEL_TEST_FULL "Build the whole suite in every configuration" OFF)
option(IMPEL_TEST_UNITY "Compile each folder as one file: less work, but fewer jobs" ${few_cores})
option(IMPEL_WARNINGS_AS_ERRORS "Fail the build of a test that draws a warning" OFF)

# What each configuration builds, unless IMPEL_TEST_FULL is on. The rest build the sample.
set(whole_suite_configurations omp cpp)
set(primitives_only_configurations emulated_hip32 hip_gfx1030)
set(all_examples_configurations omp cuda)

find_package(GTest REQUIRED)
include("${PROJECT_SOURCE_DIR}/cmake/suite.cmake")

file(GLOB own_builds CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
list(TRANSFORM own_builds REPLACE "/CMakeLists.txt$" "")

set(known ${IMPEL_CONFIGURATIONS} ${own_builds})
set(chosen ${IMPEL_TEST_ONLY})
if(NOT chosen)
  set(chosen ${known})
elseif(chosen MATCHES "emulated" AND NOT "emulator" IN_LIST chosen)
  list(APPEND chosen emulator)
endif()

file(GLOB_RECURSE suite CONFIGURE_DEPENDS *_test.cpp)
foreach(folder IN LISTS own_builds)
  list(FILTER suite EXCLUDE REGEX "/test/${folder}/")
endforeach()
file(GLOB examples CONFIGURE_DEPENDS ../examples/*.cpp)
list(FILTER suite INCLUDE REGEX "${IMPEL_TEST_FILES}")
list(FILTER examples INCLUDE REGEX "${IMPEL_TEST_FILES}")

foreach(name IN LISTS chosen)
  if(name IN_LIST own_builds)
    add_subdirectory(${name})
  elseif(NOT name IN_LIST known)
    list(JOIN known ", " choices)
    message(FATAL_ERROR "There is no test configuration '${name}': choose from ${choices}.")
  elseif(${name}_MISSING)
    impel_skip_test(${name} "${${name}_MISSING}")
  else()
    impel_add_suite(${name} ${suite})
    impel_add_examples(${name} ${examples})
  endif()
endforeach()
