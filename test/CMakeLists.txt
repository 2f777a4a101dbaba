# One suite, built once per configuration. docs/internals/testing.md describes the `// build:` marks.

include(ProcessorCount)
ProcessorCount(cores)
if(cores LESS 8)
  set(few_cores ON)
endif()

set(IMPEL_TEST_ONLY "" CACHE STRING "Configurations and self-contained folders; empty means all")
set(IMPEL_TEST_FILES "." CACHE STRING "A regular expression that the suite's files must match")
set(IMPEL_TEST_LAUNCHER "" CACHE STRING "A command that runs each test program")
set(IMPEL_TEST_OPTIONS "" CACHE STRING "More options for the compilers of the suite")
option(IMPEL_TEST_FULL "Build the whole suite in every configuration" OFF)
option(IMPEL_TEST_UNITY "Compile many files as one: less work, but fewer jobs" ${few_cores})
option(IMPEL_WARNINGS_AS_ERRORS "Fail the build of a test that draws a warning" OFF)

# What each configuration builds, unless IMPEL_TEST_FULL is on. The rest build the sample.
set(whole_suite_configurations omp cpp)
set(costly_configurations omp emulated_cuda)
set(emulated_hip32_files "^backend/(primitives|hip|hip_waves)_test")
set(hip_gfx1030_files "^backend/hip_test")
set(all_examples_configurations omp cuda)

find_package(GTest REQUIRED)
include("${PROJECT_SOURCE_DIR}/cmake/suite.cmake")
include(property/property.cmake)

file(GLOB own_builds CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
list(TRANSFORM own_builds REPLACE "/CMakeLists.txt$" "")

set(known ${IMPEL_CONFIGURATIONS} ${own_builds})
set(chosen ${IMPEL_TEST_ONLY})
if(NOT chosen)
  set(chosen ${known})
endif()
if(chosen MATCHES "emulated|builds|mpi|switches")
  list(PREPEND chosen emulator)
  list(REMOVE_DUPLICATES chosen)
endif()

# Paths start at the checkout, so that the names of the folders above it match nothing.
set(from_root CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}")
file(GLOB_RECURSE suite ${from_root} *_test.cpp)
foreach(folder IN LISTS own_builds ITEMS property)
  list(FILTER suite EXCLUDE REGEX "^test/${folder}/")
endforeach()
file(GLOB examples ${from_root} "${PROJECT_SOURCE_DIR}/examples/*.cpp")
foreach(sources suite examples)
  list(FILTER ${sources} INCLUDE REGEX "${IMPEL_TEST_FILES}")
  list(TRANSFORM ${sources} PREPEND "${PROJECT_SOURCE_DIR}/")
endforeach()

# The word counter's character tables.
find_path(IMPEL_UTF8PROC_INCLUDE_DIR utf8proc.h HINTS ENV CPATH)
find_library(IMPEL_UTF8PROC_LIBRARY utf8proc HINTS ENV LIBRARY_PATH)
set(word_counter_test "${CMAKE_CURRENT_SOURCE_DIR}/examples/word_counter_test.cpp")
if(IMPEL_UTF8PROC_INCLUDE_DIR AND IMPEL_UTF8PROC_LIBRARY)
  add_library(utf8proc UNKNOWN IMPORTED)
  set_target_properties(utf8proc PROPERTIES IMPORTED_LOCATION "${IMPEL_UTF8PROC_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${IMPEL_UTF8PROC_INCLUDE_DIR}")
  set_property(SOURCE "${word_counter_test}" PROPERTY IMPEL_LIBRARIES utf8proc)
elseif(word_counter_test IN_LIST suite)
  list(REMOVE_ITEM suite "${word_counter_test}")
  impel_skip_test(word_counter "utf8proc is not installed")
endif()

# libstdc++'s <execution> uses TBB wherever it finds the headers.
if(TBB_FOUND)
  set_property(SOURCE drop_in/stdpar_test.cpp PROPERTY IMPEL_LIBRARIES TBB::tbb)
endif()

# The sanitized configurations build the property tests, and the others do when asked.
string(REGEX MATCH "${IMPEL_TEST_FILES}" property_matches "test/property/")
if(property_matches AND (IMPEL_TEST_FULL OR NOT IMPEL_TEST_FILES STREQUAL "."))
  set(property_is_asked_for TRUE)
endif()

foreach(name IN LISTS chosen)
  if(name IN_LIST own_builds)
    add_subdirectory(${name})
  elseif(NOT name IN_LIST known)
    list(JOIN known ", " choices)
    message(FATAL_ERROR "There is no test configuration '${name}': choose from ${choices}.")
  elseif(${name}_MISSING)
    impel_skip_test(${name} "${${name}_MISSING}")
  elseif("sanitized" IN_LIST ${name}_TRAITS)
    if(property_matches)
      impel_add_property_tests(${name})
    endif()
  else()
    # Ninja starts jobs in this order, so the longest come first.
    if(property_is_asked_for)
      impel_add_property_tests(${name})
    endif()
    impel_add_suite(${name} ${suite})
    impel_add_examples(${name} ${examples})
  endif()
endforeach()

get_property(nvcc_programs GLOBAL PROPERTY impel_nvcc_programs)
if(nvcc_programs)
  add_test(NAME cuda/kernels COMMAND "${PROJECT_SOURCE_DIR}/tools/check-kernels" ${nvcc_programs})
  set_tests_properties(cuda/kernels PROPERTIES SKIP_RETURN_CODE 77)
endif()
