# A project outside the checkout takes Impel by each route, then builds and runs.

find_program(IMPEL_GIT git)
find_program(IMPEL_PKG_CONFIG pkg-config)

set(backends "")
foreach(backend cpp omp tbb cuda hip)
  if(TARGET impel::${backend})
    list(APPEND backends ${backend})
  endif()
endforeach()

# Further arguments name the variables and targets that the route needs.
function(impel_add_route route)
  foreach(need IN LISTS ARGN)
    if(NOT ${need} AND NOT TARGET ${need})
      impel_skip_test(package/${route} "${need} was not found")
      return()
    endif()
  endforeach()
  add_test(NAME package/${route}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/try_route" ${route} ${backends})
endfunction()

impel_add_route(find_package)
impel_add_route(add_subdirectory impel::omp)
impel_add_route(fetch_content IMPEL_GIT)
impel_add_route(archive_and_pkg_config IMPEL_PKG_CONFIG)
impel_add_route(as_thrust impel::omp)
impel_add_route(as_cccl IMPEL_NVCC)
impel_add_route(as_rocthrust impel::hip)
impel_add_route(requests impel::omp)
