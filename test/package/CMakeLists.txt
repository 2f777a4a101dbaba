# A project outside the build takes Impel by each route, then builds and runs.

set(prefix "${CMAKE_CURRENT_BINARY_DIR}/prefix")
add_test(NAME package/install
  COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --prefix "${prefix}")
set_tests_properties(package/install PROPERTIES FIXTURES_SETUP installed)

function(impel_add_consumer route)
  add_test(NAME package/${route} COMMAND "${CMAKE_CTEST_COMMAND}"
    --build-and-test "${CMAKE_CURRENT_SOURCE_DIR}/consumer" "${CMAKE_CURRENT_BINARY_DIR}/${route}"
    --build-generator "${CMAKE_GENERATOR}" --build-options ${ARGN} --test-command consumer)
endfunction()

impel_add_consumer(find_package "-Dimpel_ROOT=${prefix}")
set_tests_properties(package/find_package PROPERTIES FIXTURES_REQUIRED installed)
impel_add_consumer(add_subdirectory "-DIMPEL_CHECKOUT=${PROJECT_SOURCE_DIR}")
