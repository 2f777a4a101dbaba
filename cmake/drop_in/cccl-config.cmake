# Answers find_package(CCCL) with Impel for Thrust, and with the toolkit's CUB and libcu++.

include("${CMAKE_CURRENT_LIST_DIR}/thrust.cmake")
if(IMPEL_CCCL_INCLUDE_DIR)
  set(impel_newest ${${CMAKE_FIND_PACKAGE_NAME}_VERSION})
  set(impel_cure "set IMPEL_CCCL_INCLUDE_DIR to a later CUB and libcu++, or ")
endif()
impel_check_version()

if(NOT TARGET CCCL::CCCL)
  impel_add_interface(CCCL::CCCL Thrust::Thrust)
  if(IMPEL_CCCL_INCLUDE_DIR)
    impel_add_interface(CCCL::CUB Thrust::Thrust)
    impel_add_interface(CCCL::libcudacxx impel::toolkit_headers)
  endif()

  option(CCCL_ENABLE_DEFAULT_THRUST_TARGET "Define CCCL::Thrust" ON)
  if(CCCL_ENABLE_DEFAULT_THRUST_TARGET)
    thrust_create_target(CCCL::Thrust GLOBAL FROM_OPTIONS ADVANCED
      HOST_OPTION CCCL_THRUST_HOST_SYSTEM DEVICE_OPTION CCCL_THRUST_DEVICE_SYSTEM)
    set_property(TARGET CCCL::CCCL APPEND PROPERTY INTERFACE_LINK_LIBRARIES CCCL::Thrust)
  endif()
endif()

foreach(impel_part IN LISTS ${CMAKE_FIND_PACKAGE_NAME}_FIND_COMPONENTS)
  if(impel_part MATCHES "^[Tt]hrust$")
    impel_check_component(${impel_part} Thrust::Thrust)
  elseif(impel_part MATCHES "^(CUB|cub)$")
    impel_check_component(${impel_part} CCCL::CUB)
  else()
    impel_check_component(${impel_part} CCCL::${impel_part})
  endif()
endforeach()
