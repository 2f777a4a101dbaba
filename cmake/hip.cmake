# Defines impel::hip if ROCm's `hip` and `rocprim` packages are found.
#
# It gives a plain .cpp file the runtime. Files that launch kernels are compiled as HIP: by CMake's
# HIP language, or by hipcc or ROCm's clang++ with hip::device linked as well.

function(impel_find_hip)
  set(folders HINTS ${ROCM_PATH} ENV ROCM_PATH PATHS /opt/rocm)
  # HIP's package stops the whole configuration when its compiler is missing.
  find_program(IMPEL_HIPCC hipcc ${folders} PATH_SUFFIXES bin)
  if(NOT IMPEL_HIPCC)
    return()
  endif()
  find_package(hip QUIET CONFIG ${folders})
  find_package(rocprim QUIET CONFIG ${folders})
  # roc::rocprim is the headers alone; roc::rocprim_hip would turn every file into HIP.
  if(TARGET hip::host AND TARGET roc::rocprim)
    impel_add_gpu_interface(hip hip::host roc::rocprim)
  endif()
endfunction()

impel_find_hip()
