# Defines the impel:: targets over the headers in IMPEL_INCLUDE_DIR. The source tree and the
# installed package share this file, so the backends are those of the machine that uses Impel.
#
#   impel::impel    <impel/...>, with the systems chosen below
#   impel::thrust   the same, and <thrust/...> means Impel
#   impel::cpp, impel::omp, impel::tbb, impel::cuda, impel::hip
#                   the headers and one backend's runtime; each exists if that runtime is found

cmake_policy(VERSION 3.22)

set(IMPEL_HOST_SYSTEM "" CACHE STRING "CPP, OMP or TBB; empty means CPP")
set(IMPEL_DEVICE_SYSTEM "" CACHE STRING "CUDA, HIP, OMP, TBB or CPP; empty follows the compiler")

if(TARGET impel::impel)
  return()
endif()

function(impel_add_interface name)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${name} INTERFACE ${ARGN})
endfunction()

# A program's plain .cpp files must agree with its GPU files on what a device_vector is.
function(impel_add_gpu_interface name)
  impel_add_interface(impel::${name} impel::cpp ${ARGN})
  if(NOT IMPEL_DEVICE_SYSTEM)
    string(TOUPPER ${name} system)
    target_compile_definitions(impel::${name}
      INTERFACE IMPEL_DEVICE_SYSTEM=IMPEL_DEVICE_SYSTEM_${system})
  endif()
endfunction()

function(impel_choose_system role)
  if(NOT ${role})
    return()
  endif()
  string(TOUPPER "${${role}}" system)
  string(TOLOWER "${${role}}" backend)
  if(NOT system IN_LIST ARGN)
    list(JOIN ARGN ", " choices)
    message(FATAL_ERROR "${role} is '${${role}}': set it to one of ${choices}.")
  elseif(NOT TARGET impel::${backend})
    message(FATAL_ERROR "${role} is ${system}, whose runtime was not found: "
                        "install it, or add its folder to CMAKE_PREFIX_PATH.")
  endif()
  target_compile_definitions(impel::cpp INTERFACE ${role}=${role}_${system})
  target_link_libraries(impel::impel INTERFACE impel::${backend})
endfunction()

impel_add_interface(impel::cpp)
target_include_directories(impel::cpp INTERFACE "${IMPEL_INCLUDE_DIR}")
target_compile_features(impel::cpp INTERFACE cxx_std_17 cuda_std_17 hip_std_17)

# These packages stop a project whose only language is CUDA.
if(CMAKE_CXX_COMPILER_LOADED)
  find_package(Threads REQUIRED)
  target_link_libraries(impel::cpp INTERFACE Threads::Threads)
  find_package(OpenMP QUIET COMPONENTS CXX)
  find_package(TBB QUIET CONFIG)
  include("${CMAKE_CURRENT_LIST_DIR}/hip.cmake")
endif()

if(TARGET OpenMP::OpenMP_CXX)
  impel_add_interface(impel::omp impel::cpp OpenMP::OpenMP_CXX)
  target_compile_options(impel::omp
    INTERFACE "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=${OpenMP_CXX_FLAGS}>")
endif()

if(TARGET TBB::tbb)
  impel_add_interface(impel::tbb impel::cpp TBB::tbb)
endif()

# Plain .cpp files get the runtime that CMake gives to .cu files.
find_package(CUDAToolkit QUIET)
if(TARGET CUDA::cudart AND CMAKE_CUDA_RUNTIME_LIBRARY MATCHES "^(Shared|SHARED|shared)$")
  impel_add_gpu_interface(cuda CUDA::cudart)
elseif(TARGET CUDA::cudart_static)
  impel_add_gpu_interface(cuda CUDA::cudart_static)
endif()

# The toolkit's own Thrust, CUB and libcu++, which have a folder to themselves since CUDA 13.
find_path(IMPEL_CCCL_INCLUDE_DIR cub/cub.cuh NO_DEFAULT_PATH
  PATHS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl)
mark_as_advanced(IMPEL_CCCL_INCLUDE_DIR)

impel_add_interface(impel::impel impel::cpp)
impel_choose_system(IMPEL_HOST_SYSTEM CPP OMP TBB)
impel_choose_system(IMPEL_DEVICE_SYSTEM CUDA HIP OMP TBB CPP)

# An imported target's folders are passed by -isystem, which would lose to the toolkit's Thrust.
add_library(impel_drop_in INTERFACE)
target_include_directories(impel_drop_in INTERFACE "${IMPEL_INCLUDE_DIR}/drop_in")
impel_add_interface(impel::thrust impel_drop_in impel::impel)

# Thrust's tuple and pair are libcu++'s where that is found, so .cpp files must find it as nvcc does.
if(IMPEL_CCCL_INCLUDE_DIR MATCHES "/cccl$")
  target_include_directories(impel::thrust
    INTERFACE "$<$<BOOL:$<CUDA_COMPILER_ID>>:${IMPEL_CCCL_INCLUDE_DIR}>")
endif()
