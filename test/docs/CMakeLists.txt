# The C++ blocks of the README and the docs compile.

if(NOT TARGET impel::omp OR NOT TARGET impel::tbb)
  impel_skip_test(docs "openmp or tbb is not installed")
  return()
endif()

# The compiler is run directly, so it is told where CMake found the packages.
set(folders "")
foreach(library TBB::tbb GTest::gtest)
  string(APPEND folders "$<JOIN:$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>,:>:")
endforeach()

file(GLOB_RECURSE pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND)
  string(JOIN : folders ${MPI_CXX_INCLUDE_DIRS} "${folders}")
else()
  list(FILTER pages EXCLUDE REGEX "/mpi\\.md$")
endif()

add_test(NAME docs/blocks COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/check_blocks.py"
  "${CMAKE_CXX_COMPILER}" "${PROJECT_SOURCE_DIR}/README.md" ${pages})
add_test(NAME docs/broken_blocks
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/broken_blocks_test.sh" "${CMAKE_CXX_COMPILER}")
set_tests_properties(docs/blocks docs/broken_blocks PROPERTIES ENVIRONMENT "CPATH=${folders}")
