# Impel beside, and against, the CUDA toolkit's Thrust, CUB and libcu++.

if(NOT IMPEL_NVCC OR NOT IMPEL_CCCL_INCLUDE_DIR MATCHES "/cccl$")
  impel_skip_test(interop "the CUDA 13 toolkit is not installed")
  return()
endif()

set(drop_in "${IMPEL_INCLUDE_DIR}/drop_in")
set(gtest LIBRARIES GTest::gtest_main GTest::gtest)

# The toolkit's Thrust on its serial system, which needs neither nvcc nor a GPU.
impel_configuration(interop_cpu TRAITS cpu OPTIONS -isystem${IMPEL_CCCL_INCLUDE_DIR}
  -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)

function(impel_add_differential_test configuration)
  set(path ${configuration}/differential)
  impel_add_program(${path}.impel ${configuration} SOURCES differential.cpp OPTIONS "-I${drop_in}")
  impel_add_program(${path}.thrust ${configuration} SOURCES differential.cpp
    OPTIONS -DTHRUST_IGNORE_DEPRECATED_API)
  add_test(NAME ${path} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/same_output"
    "${CMAKE_CURRENT_BINARY_DIR}/${path}.impel" "${CMAKE_CURRENT_BINARY_DIR}/${path}.thrust")
endfunction()

add_test(NAME interop_cpu/header_names COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/header_names"
  "${IMPEL_CCCL_INCLUDE_DIR}/thrust" "${drop_in}/thrust")
impel_add_differential_test(interop_cpu)
impel_add_test(beside_toolkit interop_cpu SOURCES beside_toolkit_test.cpp ${gtest})
impel_add_test(beside_toolkit cuda SOURCES beside_toolkit_test.cpp ${gtest})
foreach(configuration interop_cpu cuda)
  impel_add_test(vocabulary ${configuration} SOURCES vocabulary_test.cpp OPTIONS "-I${drop_in}" ${gtest})
endforeach()
impel_add_test(zips interop_cpu SOURCES ../algorithm/fancy_ranges_test.cpp ../algorithm/values_test.cpp
  ../iterator/fancy_iterators_test.cpp ../iterator/lasting_test.cpp
  OPTIONS "-I${drop_in}" ${gtest})
impel_add_test(cub cuda SOURCES cub_test.cu OPTIONS "-I${drop_in}" ${gtest})

# A later CCCL, ahead of the toolkit's.
set(IMPEL_LATER_CCCL "" CACHE PATH "The folder that holds cub/ and cuda/ of CCCL 3.2 or later")
if(IMPEL_LATER_CCCL)
  set(later "-I${IMPEL_LATER_CCCL}")
  add_test(NAME interop_cpu/later_header_names COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/header_names"
    "${IMPEL_LATER_CCCL}/thrust" "${drop_in}/thrust")
  impel_add_test(later_vocabulary interop_cpu SOURCES vocabulary_test.cpp
    OPTIONS "-I${drop_in}" "${later}" ${gtest})
  impel_add_test(later_cub cuda SOURCES cub_test.cu OPTIONS "-I${drop_in}" "${later}" ${gtest})
  impel_add_test(later_iterators cuda SOURCES cuda_iterators_test.cpp
    OPTIONS "-I${drop_in}" "${later}" ${gtest})
  impel_add_test(later_iterators omp SOURCES cuda_iterators_test.cpp
    OPTIONS "-isystem${IMPEL_LATER_CCCL}" ${gtest})
else()
  impel_skip_test(later_cccl "IMPEL_LATER_CCCL names no folder")
endif()

# Thrust's half takes minutes to compile, which is only worth it where it can run.
if(IMPEL_CARD STREQUAL "cuda")
  impel_add_differential_test(cuda)
endif()
