# Answers find_package(Thrust) with Impel. Its components are Thrust's systems.

include("${CMAKE_CURRENT_LIST_DIR}/thrust.cmake")
impel_check_version()

foreach(impel_system IN LISTS ${CMAKE_FIND_PACKAGE_NAME}_FIND_COMPONENTS)
  impel_load_thrust_system(${impel_system})
  impel_check_component(${impel_system} Thrust::${impel_system})
endforeach()
thrust_update_system_found_flags()
