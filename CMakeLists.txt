cmake_minimum_required(VERSION 3.22)
project(impel VERSION 0.2.0 DESCRIPTION "Parallel algorithms for GPUs and CPUs" LANGUAGES CXX)

option(IMPEL_BUILD_TESTS "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(IMPEL_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(IMPEL_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})

set(IMPEL_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")
include(cmake/targets.cmake)

if(IMPEL_INSTALL)
  include(cmake/install.cmake)
endif()

if(IMPEL_BUILD_TESTS OR IMPEL_BUILD_BENCHMARKS)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  include(cmake/configurations.cmake)
  include(cmake/program.cmake)
endif()

if(IMPEL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()

if(IMPEL_BUILD_BENCHMARKS)
  add_subdirectory(benchmark)
endif()
