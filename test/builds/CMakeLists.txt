# Programs that are hard for the way in which they are built.

set(gtest LIBRARIES GTest::gtest_main GTest::gtest)

if(NOT omp_MISSING)
  impel_add_test(past_32_bits omp SOURCES past_32_bits_test.cpp OPTIONS -O2 ${gtest})
endif()

if(NOT cuda_MISSING)
  impel_add_test(relocatable cuda SOURCES short_scan.cpp OPTIONS -rdc=true)
  impel_add_test(device_debug cuda SOURCES short_scan.cpp OPTIONS -G)
endif()

# One source as two shared libraries in one process, neither hiding its symbols.
add_executable(two_libraries two_libraries.cpp)
target_link_libraries(two_libraries PRIVATE ${CMAKE_DL_LIBS})

if(NOT omp_MISSING)
  foreach(configuration omp emulated_cuda)
    add_library(${configuration}_library MODULE library.cpp)
    target_link_libraries(${configuration}_library PRIVATE impel::impel ${${configuration}_LIBRARIES})
  endforeach()
  add_test(NAME builds.two_systems
    COMMAND two_libraries $<TARGET_FILE:omp_library> $<TARGET_FILE:emulated_cuda_library>)
endif()

if(IMPEL_CARD STREQUAL "cuda" AND NOT cuda_MISSING)
  set(library SOURCES library.cpp OPTIONS -Xcompiler=-fPIC LINK_OPTIONS -shared)
  impel_add_program(cuda/own_architecture.so cuda ${library})
  list(TRANSFORM cuda_OPTIONS REPLACE "^-arch=.*" -arch=sm_75)
  impel_add_program(cuda/oldest_architecture.so cuda ${library})
  add_test(NAME builds.two_architectures
    COMMAND two_libraries cuda/oldest_architecture.so cuda/own_architecture.so)
endif()

set(drop_in "-I${IMPEL_INCLUDE_DIR}/drop_in")

set(wrapped SOURCES wrapped.cpp OPTIONS ${drop_in})
impel_add_test(wrapped thread_pool ${wrapped})
if(NOT cuda_MISSING)
  impel_add_test(wrapped cuda ${wrapped})
endif()

add_subdirectory(mixed)
