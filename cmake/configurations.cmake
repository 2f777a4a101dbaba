# The ways in which tests, examples and benchmarks are built: a compiler and a device system each.

find_program(IMPEL_CLANG clang++)
find_program(IMPEL_NVCC nvcc PATHS /usr/local/cuda/bin)
find_program(IMPEL_HIPCC hipcc PATHS /opt/rocm/bin)
find_path(IMPEL_ROCPRIM_INCLUDE_DIR rocprim/rocprim.hpp PATHS /opt/rocm/include)

# The emulator needs a rocPRIM that g++ can compile: that of ROCm 5.3, which calls itself 2.10.
if(IMPEL_ROCPRIM_INCLUDE_DIR)
  file(STRINGS "${IMPEL_ROCPRIM_INCLUDE_DIR}/rocprim/rocprim_version.hpp" IMPEL_ROCPRIM_5.3_FOUND
    REGEX "define ROCPRIM_VERSION 2 \\* 100000 \\+ 10 ")
endif()

# GPU code is built for the card that is present. Without one it is built for these, and not run.
set(cuda_architecture sm_90)
set(hip_architecture gfx90a)
execute_process(COMMAND "${PROJECT_SOURCE_DIR}/tools/find-gpu"
  OUTPUT_VARIABLE card OUTPUT_STRIP_TRAILING_WHITESPACE)
if(card MATCHES "^(cuda|hip) (.+)$")
  set(IMPEL_CARD ${CMAKE_MATCH_1})
  set(${IMPEL_CARD}_architecture ${CMAKE_MATCH_2})
endif()
set(IMPEL_CUDA_ARCHITECTURE "" CACHE STRING "Such as sm_75; empty follows the card")
set(IMPEL_HIP_ARCHITECTURE "" CACHE STRING "Such as gfx942; empty follows the card")
if(IMPEL_CUDA_ARCHITECTURE)
  set(cuda_architecture ${IMPEL_CUDA_ARCHITECTURE})
endif()
if(IMPEL_HIP_ARCHITECTURE)
  set(hip_architecture ${IMPEL_HIP_ARCHITECTURE})
endif()

# Optimising is most of the cost of device code, so tests that nothing here can run go without,
# unless their architecture was asked for.
set(quick_hip -O0)
if(IMPEL_NVCC)
  execute_process(COMMAND "${IMPEL_NVCC}" --help OUTPUT_VARIABLE nvcc_help)
  if(nvcc_help MATCHES "--Ofast-compile")
    set(quick_nvcc --Ofast-compile=max)
  endif()
  if(nvcc_help MATCHES "--split-compile")
    set(threaded_nvcc --split-compile=4)  # The longest files would leave most cores idle.
  endif()
endif()
set(tested_hip -O1)  # hipcc's default is -O3.
if(NOT IMPEL_CARD STREQUAL "hip" AND NOT IMPEL_HIP_ARCHITECTURE)
  set(tested_hip ${quick_hip})
endif()
# Without -O1 the oracle takes far longer than the GPU.
set(tested_cuda -lineinfo -O1 ${threaded_nvcc})
if(NOT IMPEL_CARD STREQUAL "cuda" AND NOT IMPEL_CUDA_ARCHITECTURE)
  set(tested_cuda ${quick_nvcc})
endif()

# clang++ compiles the tests in half the time that g++ takes, with sanitizers or without.
if(IMPEL_CLANG)
  set(clang COMPILER "${IMPEL_CLANG}" COMPILE_AS c++)
  execute_process(COMMAND "${IMPEL_CLANG}" -print-runtime-dir
    OUTPUT_VARIABLE clang_runtimes OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  file(GLOB clang_sanitizers "${clang_runtimes}/libclang_rt.asan*")
  if(clang_sanitizers)
    set(sanitizing_clang ${clang})
    set(no_fake_stack -fsanitize-address-use-after-return=never)  # It knows nothing of fibers.
    set(spare_rocprim "-fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/test/property/rocprim.ignorelist")
  endif()
endif()

# Sets <name>_COMPILER, <name>_OPTIONS and so on.
#   COMPILER     a compiler other than the project's, and COMPILE_AS, what it takes a .cpp file for
#   TEST_OPTIONS options for tests and examples, but not for benchmarks
#   TRAITS       the words of a test's `// build:` line that this configuration satisfies
#   NEEDS        variables that must be true, or the configuration is skipped
function(impel_configuration name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "COMPILER;COMPILE_AS;STANDARD"
    "OPTIONS;TEST_OPTIONS;LIBRARIES;TRAITS;NEEDS")
  if(NOT arg_STANDARD)
    set(arg_STANDARD 17)
  endif()
  foreach(need IN LISTS arg_NEEDS)
    if(NOT ${need})
      string(REGEX REPLACE "^IMPEL_|_FOUND$|_INCLUDE_DIR$" "" need ${need})
      string(TOLOWER "${need} is not installed" arg_MISSING)
    endif()
  endforeach()
  foreach(field COMPILER COMPILE_AS STANDARD OPTIONS TEST_OPTIONS LIBRARIES TRAITS MISSING)
    set(${name}_${field} "${arg_${field}}" PARENT_SCOPE)
  endforeach()
  set(IMPEL_CONFIGURATIONS ${IMPEL_CONFIGURATIONS} ${name} PARENT_SCOPE)
endfunction()

# Some CPU configurations are built for this processor, and the rest for any.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(avx2 -march=native)
endif()

impel_configuration(omp TRAITS cpu NEEDS OpenMP_FOUND LIBRARIES OpenMP::OpenMP_CXX)
impel_configuration(cpp TRAITS cpu ${clang} STANDARD 20 NEEDS IMPEL_CLANG OPTIONS -pthread ${avx2})
impel_configuration(tbb TRAITS cpu STANDARD 20 NEEDS TBB_FOUND LIBRARIES TBB::tbb
  OPTIONS -DIMPEL_DEVICE_SYSTEM=IMPEL_DEVICE_SYSTEM_TBB ${avx2})
impel_configuration(thread_pool TRAITS cpu ${clang} OPTIONS -pthread -DIMPEL_TEST_THREAD_POOL)

# This spares every call a second, serial instantiation. The emulator's own tests go without it.
set(host_calls -DIMPEL_EMULATED_HOST_CALLS_ONLY)
impel_configuration(emulated_cuda TRAITS gpu emulated cuda LIBRARIES impel_emulated_cuda
  OPTIONS ${host_calls})
impel_configuration(emulated_hip TRAITS gpu emulated hip LIBRARIES impel_emulated_hip
  OPTIONS ${host_calls} NEEDS IMPEL_ROCPRIM_5.3_FOUND)
impel_configuration(emulated_hip32 TRAITS gpu emulated hip LIBRARIES impel_emulated_hip32
  OPTIONS ${host_calls} NEEDS IMPEL_ROCPRIM_5.3_FOUND)

# These build only test/property/. Line tables are enough for a sanitizer's report.
set(asan -g1 -fsanitize=address,undefined -fno-sanitize-recover=all ${no_fake_stack})
impel_configuration(thread_pool_asan TRAITS cpu sanitized ${sanitizing_clang}
  OPTIONS -pthread -DIMPEL_TEST_THREAD_POOL ${avx2} ${asan})
impel_configuration(thread_pool_tsan TRAITS cpu sanitized ${sanitizing_clang}
  OPTIONS -pthread -DIMPEL_TEST_THREAD_POOL -DPROPERTY_SLOWNESS=8 -g1 -fsanitize=thread)
impel_configuration(emulated_cuda_asan TRAITS gpu emulated cuda sanitized ${sanitizing_clang}
  OPTIONS ${asan} ${host_calls} LIBRARIES impel_emulated_cuda)
# rocPRIM's folds also combine unset padding, and discard the result.
impel_configuration(emulated_hip_asan TRAITS gpu emulated hip sanitized ${sanitizing_clang}
  OPTIONS ${asan} -fno-sanitize=signed-integer-overflow,bool ${spare_rocprim} -DPROPERTY_FEW_NUMBERS
    ${host_calls}
  LIBRARIES impel_emulated_hip NEEDS IMPEL_ROCPRIM_5.3_FOUND)

impel_configuration(cuda TRAITS gpu cuda nvcc COMPILER "${IMPEL_NVCC}" COMPILE_AS cu
  NEEDS IMPEL_NVCC TEST_OPTIONS ${tested_cuda}
  OPTIONS -arch=${cuda_architecture} --extended-lambda -forward-unknown-to-host-compiler)
impel_configuration(hip TRAITS gpu hip COMPILER "${IMPEL_HIPCC}" COMPILE_AS hip
  NEEDS IMPEL_HIPCC IMPEL_ROCPRIM_INCLUDE_DIR OPTIONS --offload-arch=${hip_architecture}
  TEST_OPTIONS ${tested_hip})
impel_configuration(hip_gfx1030 TRAITS gpu hip COMPILER "${IMPEL_HIPCC}" COMPILE_AS hip
  NEEDS IMPEL_HIPCC IMPEL_ROCPRIM_INCLUDE_DIR OPTIONS --offload-arch=gfx1030
  TEST_OPTIONS ${quick_hip})
