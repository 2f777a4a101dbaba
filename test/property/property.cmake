# The property and fault tests. Their harness and oracle know no backend, so they are compiled once
# and optimised, and only the calls are compiled for each configuration.

set(property_dir "${CMAKE_CURRENT_LIST_DIR}")

function(impel_add_property_harness)
  set(sources answers_test code_oracle expected faults faults_test machine random_case rules
    runner vector_faults_test)
  list(TRANSFORM sources REPLACE ".+" "${property_dir}/\\0.cpp")
  add_library(impel_property_harness STATIC ${sources})
  target_compile_features(impel_property_harness PRIVATE cxx_std_17)
  target_compile_options(impel_property_harness PRIVATE -O2 -Wall -Wextra)
  target_include_directories(impel_property_harness PRIVATE . "${IMPEL_INCLUDE_DIR}")
  target_link_libraries(impel_property_harness PRIVATE GTest::gtest)
  # As one object, `main` brings every test with it.
  set_target_properties(impel_property_harness PROPERTIES
    POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

function(impel_add_property_tests configuration)
  set(traits ${${configuration}_TRAITS})
  if("emulated" IN_LIST traits)
    set(machine emulated)
  elseif("gpu" IN_LIST traits)
    set(machine card)
  else()
    set(machine cpu)
    set(wrap_malloc -Wl,--wrap=malloc,--wrap=aligned_alloc,--wrap=free)
  endif()
  if(machine STREQUAL "cpu" AND NOT "sanitized" IN_LIST traits)
    list(APPEND ${configuration}_OPTIONS -O2 -DPROPERTY_EVERY_NUMBER)
  endif()
  if(property_is_asked_for)
    list(APPEND ${configuration}_OPTIONS -DPROPERTY_FULL)
  endif()
  if(NOT TARGET impel_property_harness)
    impel_add_property_harness()
  endif()

  set(sources fancy_subjects number_subjects object_subjects policy vector_subjects
    machine_${machine})
  list(TRANSFORM sources REPLACE ".+" "${property_dir}/\\0.cpp")
  if(IMPEL_TEST_UNITY)
    impel_join_sources(sources ${configuration}/property.cpp)
  endif()
  impel_add_test(property ${configuration} SOURCES ${sources} LINK_OPTIONS ${wrap_malloc}
    LIBRARIES impel_property_harness GTest::gtest)
endfunction()
