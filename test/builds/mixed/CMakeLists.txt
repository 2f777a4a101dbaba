# Programs of plain files and GPU files, in drop-in mode. The emulator stands in for the toolkit.

link_libraries(impel_drop_in)

set(names_cuda THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CUDA)
set(names_cpp THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)

function(impel_add_gpu_part name source)
  add_library(mixed_${name} OBJECT ${source})
  target_link_libraries(mixed_${name} PRIVATE impel_emulated_cuda)
  target_compile_definitions(mixed_${name} PRIVATE ${ARGN})
  set_target_properties(mixed_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden)
endfunction()

function(impel_add_mixed_test name source output)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "DEFINE;LINK")
  add_executable(mixed_${name} ${source})
  target_compile_definitions(mixed_${name} PRIVATE WITH_MAIN ${arg_DEFINE})
  target_link_libraries(mixed_${name} PRIVATE ${arg_LINK})
  add_test(NAME builds.mixed.${name} COMMAND mixed_${name})
  set_tests_properties(builds.mixed.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
endfunction()

impel_add_gpu_part(kernels kernels.cpp)
impel_add_gpu_part(default_gpu idle.cpp)
impel_add_gpu_part(named_gpu idle.cpp ${names_cuda})

# Where every compiler sees the toolkit, a plain file keeps to the CPU.
if(NOT EXISTS /usr/include/cuda_runtime_api.h AND NOT EXISTS /usr/local/include/cuda_runtime_api.h)
  impel_add_mixed_test(shares_memory plain.cpp "total 3000 on cuda"
    LINK mixed_kernels impel_emulator)
endif()

set(stops "disagree on the device system: .*idle.cpp.*-DTHRUST_DEVICE_SYSTEM")
impel_add_mixed_test(default_cpu idle.cpp "${stops}"
  DEFINE IMPEL_PROJECT_HAS_NO_CUDA LINK mixed_named_gpu)
impel_add_mixed_test(named_cpu idle.cpp "${stops}" DEFINE ${names_cpp} LINK mixed_default_gpu)
impel_add_mixed_test(on_purpose idle.cpp "started on cpp" DEFINE ${names_cpp} LINK mixed_named_gpu)
