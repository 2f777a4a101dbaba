# Files built with IMPEL_CHECKED, with IMPEL_PROFILED with per-thread default streams and with none
# of them, linked into one program.

set_property(SOURCE per_thread.cpp PROPERTY COMPILE_DEFINITIONS
  CUDA_API_PER_THREAD_DEFAULT_STREAM HIP_API_PER_THREAD_DEFAULT_STREAM)

foreach(configuration omp emulated_cuda emulated_hip)
  set(sources checked_test.cpp checked_segments_test.cpp plain.cpp)
  if("emulated" IN_LIST ${configuration}_TRAITS)
    list(APPEND sources profiled_test.cpp)  # The emulator stands in for NVTX and roctx.
    list(PREPEND sources per_thread.cpp)  # The linker keeps the first copy of an inline function.
    list(APPEND sources default_stream_test.cpp)
  else()
    list(APPEND sources checked_overloads_test.cpp)
  endif()
  if(NOT ${configuration}_MISSING)
    impel_add_test(switches ${configuration} SOURCES ${sources}
      LIBRARIES GTest::gtest_main GTest::gtest)
  endif()
endforeach()

# A program of its own, since -Ofast changes how the whole process treats denormals.
if(NOT omp_MISSING)
  impel_add_test(fast_math omp SOURCES fast_math_test.cpp OPTIONS -Ofast LINK_OPTIONS -Ofast
    LIBRARIES GTest::gtest_main GTest::gtest)
endif()
