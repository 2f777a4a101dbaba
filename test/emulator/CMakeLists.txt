# The GPU emulator: one engine, and a target for each device that it can stand in for.

# The engine is optimised in every build type, since all emulated tests spend their time in it.
file(GLOB engine_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(impel_emulator STATIC ${engine_sources})
target_compile_features(impel_emulator PUBLIC cxx_std_17)
target_compile_options(impel_emulator PRIVATE -O2)
target_include_directories(impel_emulator PUBLIC include)
target_link_libraries(impel_emulator PUBLIC Threads::Threads)
set_target_properties(impel_emulator PROPERTIES
  POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

function(impel_add_emulated_device target runtime_header)
  add_library(${target} INTERFACE)
  target_compile_definitions(${target} INTERFACE ${ARGN})
  target_compile_options(${target} INTERFACE "SHELL:-include ${runtime_header}")
  target_link_libraries(${target} INTERFACE impel_emulator)
endfunction()

impel_add_emulated_device(impel_emulated_cuda cuda_runtime.h IMPEL_EMULATED_CUDA)
impel_add_emulated_device(impel_emulated_hip hip/hip_runtime.h IMPEL_EMULATED_HIP)
impel_add_emulated_device(impel_emulated_hip32 hip/hip_runtime.h
  IMPEL_EMULATED_HIP IMPEL_EMULATED_WAVE_SIZE=32)

# The emulator's own tests.

function(impel_add_emulator_test device)
  set(target emulator_${device}_test)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE impel_emulated_${device} GTest::gtest_main)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  add_test(NAME emulator.${device} COMMAND ${target})
endfunction()

impel_add_emulator_test(cuda test/kernel_test.cpp test/memory_test.cpp test/stream_test.cpp
  test/graph_test.cpp)
impel_add_emulator_test(hip test/hip_test.cpp)
impel_add_emulator_test(hip32 test/hip_test.cpp)

add_executable(emulator_inside_kernel_test ../algorithm/inside_kernel_test.cpp)
target_include_directories(emulator_inside_kernel_test PRIVATE .. "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(emulator_inside_kernel_test PRIVATE impel_emulated_cuda GTest::gtest_main)
add_test(NAME emulator.inside_kernel COMMAND emulator_inside_kernel_test)

add_test(NAME emulator.page_protection
  COMMAND emulator_cuda_test --gtest_filter=EmulatedMemory.*)
set_tests_properties(emulator.page_protection PROPERTIES
  ENVIRONMENT IMPEL_EMULATOR_NO_PROTECTION_KEYS=1)

add_test(NAME emulator.emulate_hip
  COMMAND sh -c "\"$0\" \"$1\" -o chevrons && ./chevrons"
    "${PROJECT_SOURCE_DIR}/tools/emulate-hip" "${CMAKE_CURRENT_SOURCE_DIR}/test/chevrons.hip")

add_test(NAME emulator.mutants
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_mutants" "${CMAKE_CXX_COMPILER}"
    "$<TARGET_FILE:impel_emulator>" "$<TARGET_FILE:GTest::gtest_main>" "$<TARGET_FILE:GTest::gtest>"
    "-I$<JOIN:$<TARGET_PROPERTY:GTest::gtest,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
  COMMAND_EXPAND_LISTS)
