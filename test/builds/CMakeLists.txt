# Programs that are hard for the way in which they are built.

set(gtest LIBRARIES GTest::gtest_main GTest::gtest)

if(NOT omp_MISSING)
  impel_add_test(past_32_bits omp SOURCES past_32_bits_test.cpp OPTIONS -O2 ${gtest})
endif()

if(NOT cuda_MISSING)
  impel_add_test(relocatable cuda SOURCES short_scan.cpp OPTIONS -rdc=true)
  impel_add_test(device_debug cuda SOURCES short_scan.cpp OPTIONS -G)
endif()

# One source as two shared libraries with different device systems, neither hiding its symbols.
if(NOT omp_MISSING)
  foreach(configuration omp emulated_cuda)
    add_library(${configuration}_library SHARED library.cpp)
    target_compile_definitions(${configuration}_library PRIVATE ENTRY=run_${configuration})
    target_link_libraries(${configuration}_library PRIVATE impel::impel ${${configuration}_LIBRARIES})
  endforeach()
  add_executable(two_libraries two_libraries.cpp)
  target_link_libraries(two_libraries PRIVATE omp_library emulated_cuda_library)
  add_test(NAME builds.two_libraries COMMAND two_libraries)
endif()
