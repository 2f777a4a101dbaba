# Answers find_package(rocthrust) with Impel.

include(CMakeFindDependencyMacro)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
impel_check_version()
find_dependency(hip CONFIG HINTS ${ROCM_PATH} ENV ROCM_PATH PATHS /opt/rocm)
find_dependency(rocprim CONFIG HINTS ${ROCM_PATH} ENV ROCM_PATH PATHS /opt/rocm)

# Like rocThrust's target, this one has every file that links it compiled as HIP.
if(NOT TARGET roc::rocthrust)
  impel_add_interface(roc::rocthrust impel::thrust roc::rocprim_hip)
endif()

foreach(impel_spelling rocthrust ROCTHRUST)
  set(${impel_spelling}_INCLUDE_DIR "${IMPEL_INCLUDE_DIR}/drop_in")
  set(${impel_spelling}_INCLUDE_DIRS "${IMPEL_INCLUDE_DIR}/drop_in")
  set(${impel_spelling}_LIBRARY roc::rocthrust)
  set(${impel_spelling}_LIBRARIES roc::rocthrust)
endforeach()
