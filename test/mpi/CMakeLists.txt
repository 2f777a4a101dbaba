# The algorithms across ranks, under Open MPI's mpirun on this machine.

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)
if(NOT MPI_CXX_FOUND OR NOT MPI_CXX_INCLUDE_DIRS MATCHES "openmpi")
  impel_skip_test(mpi "Open MPI is not installed")
  return()
endif()

set(sources main.cpp answers_test.cpp failures_test.cpp)
impel_join_sources(sources ranks.cpp)

set(omp_ranks 1 2 3 4)
set(emulated_cuda_ranks 3)
set(configurations omp emulated_cuda)
if(IMPEL_TEST_FULL)
  set(emulated_cuda_ranks ${omp_ranks})
endif()

foreach(configuration IN LISTS configurations)
  if(${configuration}_MISSING)
    impel_skip_test(mpi.${configuration} "${${configuration}_MISSING}")
    continue()
  endif()
  set(options -Wall -Wextra "-I${PROJECT_SOURCE_DIR}/test")
  if(IMPEL_WARNINGS_AS_ERRORS)
    list(APPEND options -Werror)
  endif()
  impel_add_program(mpi_${configuration} ${configuration} SOURCES ${sources} OPTIONS ${options}
    LIBRARIES MPI::MPI_CXX GTest::gtest)
  foreach(ranks IN LISTS ${configuration}_ranks)
    set(test mpi.${configuration}.${ranks}_ranks)
    add_test(NAME ${test} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/launch" ${ranks}
      "${CMAKE_CURRENT_BINARY_DIR}/mpi_${configuration}" --gtest_brief=1)
    set_tests_properties(${test} PROPERTIES TIMEOUT 300)
  endforeach()
endforeach()

# Built only on request. As a target it also gives the lint its flags.
add_executable(ranks_benchmark EXCLUDE_FROM_ALL ../../benchmark/programs/ranks.cpp)
target_compile_options(ranks_benchmark PRIVATE -O3 -march=native)
target_link_libraries(ranks_benchmark PRIVATE impel::impel MPI::MPI_CXX)
