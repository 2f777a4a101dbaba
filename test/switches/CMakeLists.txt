# Files built with IMPEL_CHECKED, with IMPEL_PROFILED and with neither, linked into one program.

foreach(configuration omp emulated_cuda emulated_hip)
  set(sources checked_test.cpp checked_segments_test.cpp plain.cpp)
  if("emulated" IN_LIST ${configuration}_TRAITS)
    list(APPEND sources profiled_test.cpp)  # The emulator stands in for NVTX and roctx.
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
