# One set of sources, built against Impel's drop-in folder and against each peer that is installed.

set(IMPEL_BENCHMARK_BACKEND omp CACHE STRING "cuda, hip, omp, tbb or serial")
set(IMPEL_BENCHMARK_PEERS "." CACHE STRING "A regular expression that picks the peers")
set(IMPEL_BENCHMARK_SUITE "" CACHE STRING "A file of suites/ to time in place of the usual rows")
set(IMPEL_BENCHMARK_THRUST "" CACHE PATH "The peer's include folder, or a checkout of CCCL")
set(IMPEL_BENCHMARK_FILES "." CACHE STRING "A regular expression that the files of rows must match")
set(IMPEL_BENCHMARK_TRIALS "" CACHE PATH "Folders, each with rows and a tuning table, to build alone")
option(IMPEL_BENCHMARK_VARIED "Add other types, distributions, run lengths and alignments" OFF)
option(IMPEL_BENCHMARK_SCRATCH "Give every library the allocator that counts its scratch" OFF)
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

set(rows rows/reductions.cpp rows/streaming.cpp rows/sorts.cpp rows/ordering.cpp rows/keyed.cpp)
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
  # g++ would turn a new vector into calloc, and leave its page faults to the timed call.
  list(APPEND optimise -fno-builtin-malloc)
endif()

if(IMPEL_BENCHMARK_SCRATCH)
  list(APPEND optimise -DBENCH_CACHING_ALLOCATOR)
endif()

# benchmark/run reads programs.txt, whose first line is Impel.
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/programs.txt" "")
function(impel_add_contender name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS;LIBRARIES")
  list(FILTER arg_SOURCES INCLUDE REGEX "${IMPEL_BENCHMARK_FILES}")
  if(NOT arg_SOURCES OR NOT (name STREQUAL "impel" OR name MATCHES "${IMPEL_BENCHMARK_PEERS}"))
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

if(IMPEL_BENCHMARK_TRIALS)
  file(GLOB trials "${IMPEL_BENCHMARK_TRIALS}/*")
  foreach(trial IN LISTS trials)
    cmake_path(GET trial FILENAME name)
    impel_add_program(${backend}/${name} ${backend} SOURCES "${trial}/rows.cpp"
      OPTIONS ${optimise} ${drop_in} "-I${trial}" "-I${CMAKE_CURRENT_SOURCE_DIR}" -DIMPEL_NO_ROCPRIM
      LIBRARIES impel_benchmark_main benchmark::benchmark)
  endforeach()
  return()
endif()

# Where the peer's Thrust is. nvcc and hipcc find their own, and any that -I names before it.
set(thrust_folders "${IMPEL_BENCHMARK_THRUST}")
if(EXISTS "${thrust_folders}/thrust/thrust/version.h")
  set(thrust_folders thrust cub libcudacxx/include)
  list(TRANSFORM thrust_folders PREPEND "${IMPEL_BENCHMARK_THRUST}/")
elseif(thrust_folders AND NOT EXISTS "${thrust_folders}/thrust/version.h")
  message(FATAL_ERROR "There is no Thrust in ${thrust_folders}: name the folder that holds "
    "thrust/version.h, or the root of a checkout of CCCL.")
elseif(NOT thrust_folders AND "cpu" IN_LIST ${backend}_TRAITS AND IMPEL_CCCL_INCLUDE_DIR)
  set(thrust_folders "${IMPEL_CCCL_INCLUDE_DIR}")
endif()
list(TRANSFORM thrust_folders PREPEND -I OUTPUT_VARIABLE thrust)

# The sources of each kind of peer. A kind with none is left out.
set(impel_rows ${rows})
if(NOT backend STREQUAL "tbb")  # A CPU's floors are written in OpenMP.
  list(APPEND impel_rows rows/floors.cpp)
endif()
set(thrust_rows ${rows})
set(cached_rows ${rows})
set(specialist_rows rows/sorts.cpp)
if(IMPEL_BENCHMARK_SUITE)
  set(kinds_for_jobs thrust)
  set(kinds_for_calls thrust)
  set(kinds_for_sorts specialist standard)
  set(kinds_for_records thrust)
  set(kinds_for_pipelines cached)
  set(kinds_for_query cached)
  if("cpu" IN_LIST ${backend}_TRAITS)
    set(kinds_for_query thrust)
  endif()
  set(kinds_for_grouping cached)
  set(kinds_for_joins cached)
  set(kinds_for_neighbours cached)
  set(kinds_for_segmented cub)
  set(kinds_for_selection cub)
  foreach(kind thrust cached specialist standard)
    set(${kind}_rows "")
  endforeach()
  foreach(kind impel ${kinds_for_${IMPEL_BENCHMARK_SUITE}})
    set(${kind}_rows suites/${IMPEL_BENCHMARK_SUITE}.cpp)
  endforeach()
endif()

list(FILTER impel_rows INCLUDE REGEX "${IMPEL_BENCHMARK_FILES}")
if(NOT impel_rows)
  message(FATAL_ERROR "No file of rows matches '${IMPEL_BENCHMARK_FILES}': try one such as rows/sorts.")
endif()
impel_add_contender(impel SOURCES ${impel_rows} OPTIONS ${drop_in})

if(backend STREQUAL "cuda")
  impel_add_contender(thrust SOURCES ${thrust_rows} OPTIONS ${thrust})
  impel_add_contender(thrust_cached SOURCES ${cached_rows}
    OPTIONS ${thrust} -DBENCH_CACHING_ALLOCATOR)
  impel_add_contender(cub SOURCES ${cub_rows} OPTIONS ${thrust} -DBENCH_CUB)
  return()
endif()

if(backend STREQUAL "hip")
  find_path(IMPEL_ROCTHRUST_DIR thrust/system/hip/execution_policy.h PATHS /opt/rocm/include)
  if(NOT IMPEL_ROCTHRUST_DIR AND NOT thrust)
    message(NOTICE "Left out: rocThrust, which is not installed.")
    return()
  endif()
  impel_add_contender(rocthrust SOURCES ${thrust_rows} OPTIONS ${thrust})
  impel_add_contender(rocthrust_cached SOURCES ${cached_rows}
    OPTIONS ${thrust} -DBENCH_CACHING_ALLOCATOR)
  return()
endif()

# The peers' threads are the same whichever Impel's come from.
set(specialist ${drop_in} -DBENCH_SPECIALIST)
if(NOT backend STREQUAL "serial")
  set(backend omp)
  list(APPEND thrust -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_)
  if(thrust_folders)
    impel_add_contender(thrust_omp SOURCES ${thrust_rows} OPTIONS ${thrust}OMP)
  else()
    message(NOTICE "Left out: Thrust, which comes with the CUDA toolkit.")
  endif()
  if(TBB_FOUND)
    if(thrust_folders)
      impel_add_contender(thrust_tbb SOURCES ${thrust_rows} OPTIONS ${thrust}TBB LIBRARIES TBB::tbb)
    endif()
    impel_add_contender(std_par SOURCES ${standard_rows}
      OPTIONS ${drop_in} -DBENCH_STANDARD_POLICY=par LIBRARIES TBB::tbb)
  else()
    message(NOTICE "Left out: the peers that need TBB, which is not installed.")
  endif()
endif()

find_path(IMPEL_IPS4O_DIR ips4o.hpp)
if(IMPEL_IPS4O_DIR)
  impel_add_contender(ips4o SOURCES ${specialist_rows}
    OPTIONS ${specialist} -DBENCH_IPS4O "-I${IMPEL_IPS4O_DIR}" LIBRARIES atomic)
else()
  message(NOTICE "Left out: IPS4o, which is not installed.")
endif()

find_package(hwy QUIET)
if(TARGET hwy::hwy_contrib)
  impel_add_contender(vqsort SOURCES ${specialist_rows}
    OPTIONS ${specialist} LIBRARIES hwy::hwy_contrib hwy::hwy)
else()
  message(NOTICE "Left out: vqsort, since Highway is not installed.")
endif()

impel_add_contender(std SOURCES ${standard_rows}
  OPTIONS ${drop_in} -DBENCH_STANDARD_POLICY=seq -D_GLIBCXX_USE_TBB_PAR_BACKEND=0)
