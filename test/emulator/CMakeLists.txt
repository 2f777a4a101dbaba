# The GPU emulator: one engine, and a target for each device that it can stand in for.

find_package(Threads REQUIRED)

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
