# One set of sources, built against Impel's drop-in folder and against each peer that is installed.

set(IMPEL_BENCHMARK_BACKEND omp CACHE STRING "cuda, hip, omp or serial")
set(IMPEL_BENCHMARK_PEERS "." CACHE STRING "A regular expression that picks the peers")
option(IMPEL_BENCHMARK_VARIED "Add other types, distributions, run lengths and alignments" OFF)
option(IMPEL_BENCHMARK_UNITY "Compile the rows as one file, to measure compile time" OFF)

impel_configuration(serial TRAITS cpu)
set(backend ${IMPEL_BENCHMARK_BACKEND})
if(${backend}_MISSING)
  message(FATAL_ERROR "The ${backend} benchmark cannot be built: ${${backend}_MISSING}.")
endif()

find_package(benchmark REQUIRED)
add_library(impel_benchmark_main STATIC harness/main.cpp)
target_compile_features(impel_benchmark_main PRIVATE cxx_std_17)
target_compile_options(impel_benchmark_main PRIVATE -O2)
target_link_libraries(impel_benchmark_main PRIVATE benchmark::benchmark)
set_target_properties(impel_benchmark_main PROPERTIES POSITION_INDEPENDENT_CODE ON)

set(rows rows/reductions.cpp rows/streaming.cpp rows/ordering.cpp rows/keyed.cpp)
if(IMPEL_BENCHMARK_VARIED)
  file(GLOB varied_rows CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" varied/*.cpp)
  list(APPEND rows ${varied_rows})
endif()
set(standard_rows ${rows})
list(FILTER standard_rows EXCLUDE REGEX keyed)

set(optimise -O3 -DNDEBUG)
if("cpu" IN_LIST ${backend}_TRAITS)
  # A short loop that happens to straddle a cache line runs at half speed, whoever wrote it.
  list(APPEND optimise -march=native -falign-loops=64)
endif()

# benchmark/run reads programs.txt, whose first line is Impel.
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/programs.txt" "")
function(impel_add_contender name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS;LIBRARIES")
  if(NOT name STREQUAL "impel" AND NOT name MATCHES "${IMPEL_BENCHMARK_PEERS}")
    return()
  endif()
  if(IMPEL_BENCHMARK_UNITY)
    list(REMOVE_ITEM arg_SOURCES rows/floors.cpp)
    impel_join_sources(arg_SOURCES ${backend}/${name}.cpp)
  endif()
  impel_add_program(${backend}/${name} ${backend} SOURCES ${arg_SOURCES}
    OPTIONS ${optimise} ${arg_OPTIONS}
    LIBRARIES impel_benchmark_main benchmark::benchmark ${arg_LIBRARIES})
  file(APPEND "${CMAKE_CURRENT_BINARY_DIR}/programs.txt" "${backend}/${name}\n")
endfunction()

set(drop_in "-I${IMPEL_INCLUDE_DIR}/drop_in")
impel_add_contender(impel SOURCES ${rows} rows/floors.cpp OPTIONS ${drop_in})

if(backend STREQUAL "cuda")
  impel_add_contender(thrust SOURCES ${rows})
  impel_add_contender(thrust_cached SOURCES ${rows} OPTIONS -DBENCH_CACHING_ALLOCATOR)
elseif(backend STREQUAL "hip")
  find_path(IMPEL_ROCTHRUST_DIR thrust/system/hip/execution_policy.h PATHS /opt/rocm/include)
  if(IMPEL_ROCTHRUST_DIR)
    impel_add_contender(rocthrust SOURCES ${rows})
    impel_add_contender(rocthrust_cached SOURCES ${rows} OPTIONS -DBENCH_CACHING_ALLOCATOR)
  else()
    message(NOTICE "Left out: rocThrust, which is not installed.")
  endif()
elseif(backend STREQUAL "omp")
  find_path(IMPEL_THRUST_DIR thrust/system/cuda/execution_policy.h
    HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl)
  set(thrust_options "-isystem${IMPEL_THRUST_DIR}" -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_)
  if(IMPEL_THRUST_DIR)
    impel_add_contender(thrust_omp SOURCES ${rows} OPTIONS ${thrust_options}OMP)
  else()
    message(NOTICE "Left out: Thrust, which comes with the CUDA toolkit.")
  endif()
  if(TBB_FOUND)
    if(IMPEL_THRUST_DIR)
      impel_add_contender(thrust_tbb SOURCES ${rows} OPTIONS ${thrust_options}TBB LIBRARIES TBB::tbb)
    endif()
    impel_add_contender(std_par SOURCES ${standard_rows}
      OPTIONS ${drop_in} -DBENCH_STANDARD_POLICY=par LIBRARIES TBB::tbb)
  else()
    message(NOTICE "Left out: the peers that need TBB, which is not installed.")
  endif()
endif()

if("cpu" IN_LIST ${backend}_TRAITS)
  impel_add_contender(std SOURCES ${standard_rows}
    OPTIONS ${drop_in} -DBENCH_STANDARD_POLICY=seq -D_GLIBCXX_USE_TBB_PAR_BACKEND=0)
endif()
