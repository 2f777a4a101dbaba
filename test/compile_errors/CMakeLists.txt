# Each case names its compiler on its first line, and on its second what that compiler must say.

set(include "${PROJECT_SOURCE_DIR}/include")
set(emulator "${PROJECT_SOURCE_DIR}/test/emulator/include")

set(plain "${CMAKE_CXX_COMPILER}" -std=c++17 -fsyntax-only "-I${include}")
set(drop_in ${plain} "-I${include}/drop_in")
set(plain_cxx14 ${plain} -std=c++14)
set(emulated ${plain} "-I${emulator}" -DIMPEL_EMULATED_CUDA -include cuda_runtime.h)
set(runtime_only ${plain} "-I${emulator}" -DIMPEL_DEVICE_SYSTEM=IMPEL_DEVICE_SYSTEM_CUDA)
set(nvcc "${IMPEL_NVCC}" -std=c++17 --extended-lambda ${quick_nvcc} "-I${include}" -c)
set(nvcc_drop_in ${nvcc} "-I${include}/drop_in")
set(hipcc "${CMAKE_COMMAND}" -E env HIP_PLATFORM=amd "${IMPEL_HIPCC}" -std=c++17 -fsyntax-only
  --offload-arch=gfx90a --cuda-host-only -Wno-unused-command-line-argument "-I${include}")

file(GLOB cases CONFIGURE_DEPENDS cases/*)
foreach(case IN LISTS cases)
  get_filename_component(name "${case}" NAME_WE)
  file(STRINGS "${case}" compiler LIMIT_COUNT 1)
  string(REPLACE "// compiler: " "" compiler "${compiler}")
  if(compiler MATCHES "^nvcc" AND NOT IMPEL_NVCC)
    impel_skip_test(compile_errors.${name} "nvcc is not installed")
  elseif(compiler STREQUAL "hipcc" AND hip_MISSING)
    impel_skip_test(compile_errors.${name} "${hip_MISSING}")
  else()
    add_test(NAME compile_errors.${name}
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check" "${case}" ${${compiler}})
  endif()
endforeach()
