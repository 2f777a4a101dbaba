# Thrust's CMake targets and functions, over Impel's headers.

cmake_policy(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

set(THRUST_HOST_SYSTEM_OPTIONS CPP OMP TBB CACHE INTERNAL "")
set(THRUST_DEVICE_SYSTEM_OPTIONS CUDA HIP CPP OMP TBB CACHE INTERNAL "")

# THRUST_VERSION in the headers is that of the libcu++ beside them.
set(impel_number 3000000)
set(impel_header "${IMPEL_CCCL_INCLUDE_DIR}/cuda/std/__cccl/version.h")
if(EXISTS "${impel_header}")
  file(STRINGS "${impel_header}" impel_number REGEX "^#define CCCL_VERSION +[0-9]+")
  string(REGEX MATCH "[0-9]+" impel_number "${impel_number}")
endif()
set(impel_prefix ${CMAKE_FIND_PACKAGE_NAME}_VERSION)
math(EXPR ${impel_prefix}_MAJOR "${impel_number} / 1000000")
math(EXPR ${impel_prefix}_MINOR "${impel_number} / 1000 % 1000")
math(EXPR ${impel_prefix}_PATCH "${impel_number} % 1000")
set(${impel_prefix} ${${impel_prefix}_MAJOR}.${${impel_prefix}_MINOR}.${${impel_prefix}_PATCH})
foreach(impel_part "" _MAJOR _MINOR _PATCH _TWEAK _COUNT)
  set(THRUST_VERSION${impel_part} "${${CMAKE_FIND_PACKAGE_NAME}_VERSION${impel_part}}"
    CACHE INTERNAL "")
endforeach()

# Thrust's package brings CUB and libcu++ along, and no CUDA runtime.
if(NOT TARGET Thrust::Thrust)
  impel_add_interface(impel::toolkit_headers)
  find_package(CUDAToolkit QUIET)
  if(IMPEL_CCCL_INCLUDE_DIR)
    target_include_directories(impel::toolkit_headers
      INTERFACE "${IMPEL_CCCL_INCLUDE_DIR}" ${CUDAToolkit_INCLUDE_DIRS})
    # These headers come unasked, so they make CUDA the default only where it can be compiled.
    target_compile_definitions(impel::toolkit_headers
      INTERFACE "$<$<NOT:$<BOOL:$<CUDA_COMPILER_ID>>>:IMPEL_PROJECT_HAS_NO_CUDA>")
  endif()
  impel_add_interface(Thrust::Thrust impel::thrust impel::toolkit_headers)
endif()

function(impel_check_component component target)
  set(package ${CMAKE_FIND_PACKAGE_NAME})
  if(TARGET ${target})
    set(${package}_${component}_FOUND TRUE PARENT_SCOPE)
  elseif(${package}_FIND_REQUIRED_${component})
    set(${package}_FOUND FALSE PARENT_SCOPE)
    set(${package}_NOT_FOUND_MESSAGE
      "The component '${component}' is unknown, or what it needs is not installed." PARENT_SCOPE)
  endif()
endfunction()

# Defines Thrust::<system> and its ::Host and ::Device, over the runtimes in the further arguments.
function(impel_add_thrust_system system)
  if(TARGET Thrust::${system})
    return()
  endif()
  impel_add_interface(Thrust::${system} Thrust::Thrust ${ARGN})
  foreach(role Host Device)
    string(TOUPPER THRUST_${role}_SYSTEM macro)
    if(system IN_LIST ${macro}_OPTIONS)
      set(target Thrust::${system}::${role})
      impel_add_interface(${target} Thrust::${system})
      target_compile_definitions(${target} INTERFACE ${macro}=${macro}_${system})
      # CMake then refuses a program that links two systems in one role.
      set_target_properties(${target} PROPERTIES
        INTERFACE_${macro} ${system} COMPATIBLE_INTERFACE_STRING ${macro})
    endif()
  endforeach()
endfunction()

function(impel_load_thrust_system system)
  string(TOLOWER "impel::${system}" backend)
  if(system STREQUAL "CUDA")
    impel_add_thrust_system(CUDA)
  elseif(system IN_LIST THRUST_DEVICE_SYSTEM_OPTIONS AND TARGET ${backend})
    impel_add_thrust_system(${system} ${backend})
  endif()
endfunction()

# Sets `choice` to the system for a role, from the arguments of thrust_create_target.
function(impel_choose_thrust_system role choice)
  set(choices ${THRUST_${role}_SYSTEM_OPTIONS})
  if(DEFINED arg_${role})
    set(choice "${arg_${role}}")
  endif()
  if(arg_FROM_OPTIONS)
    set(option THRUST_${role}_SYSTEM)
    if(DEFINED arg_${role}_OPTION)
      set(option "${arg_${role}_OPTION}")
    endif()
    set(${option} "${choice}" CACHE STRING "${arg_${role}_OPTION_DOC}")
    set_property(CACHE ${option} PROPERTY STRINGS ${choices})
    if(arg_ADVANCED)
      mark_as_advanced(${option})
    endif()
    set(choice "${${option}}")
  endif()
  if(IMPEL_${role}_SYSTEM)
    string(TOUPPER "${IMPEL_${role}_SYSTEM}" choice)
  endif()

  if(NOT choice IN_LIST choices)
    list(JOIN choices ", " choices)
    message(FATAL_ERROR "The ${role} system is '${choice}': set it to one of ${choices}.")
  endif()
  impel_load_thrust_system(${choice})
  if(NOT TARGET Thrust::${choice})
    message(FATAL_ERROR "The ${role} system is ${choice}, whose runtime was not found: "
                        "install it, or add its folder to CMAKE_PREFIX_PATH.")
  endif()
  set(choice ${choice} PARENT_SCOPE)
endfunction()

# DISPATCH and the IGNORE_ flags change nothing: Impel takes every length, and deprecates no name.
function(thrust_create_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "GLOBAL;ADVANCED;FROM_OPTIONS"
    "HOST;HOST_OPTION;HOST_OPTION_DOC;DEVICE;DEVICE_OPTION;DEVICE_OPTION_DOC;DISPATCH;\
DISPATCH_OPTION;DISPATCH_OPTION_DOC" "")
  list(FILTER arg_UNPARSED_ARGUMENTS EXCLUDE REGEX "^IGNORE_")
  if(arg_UNPARSED_ARGUMENTS)
    message(AUTHOR_WARNING "thrust_create_target does not know: ${arg_UNPARSED_ARGUMENTS}")
  endif()

  if(arg_GLOBAL)
    add_library(${name} INTERFACE IMPORTED GLOBAL)
  else()
    add_library(${name} INTERFACE IMPORTED)
  endif()
  impel_choose_thrust_system(HOST CPP)
  target_link_libraries(${name} INTERFACE Thrust::${choice}::Host)
  impel_choose_thrust_system(DEVICE CUDA)
  target_link_libraries(${name} INTERFACE Thrust::${choice}::Device)
endfunction()

function(thrust_set_OMP_target runtime)
  impel_add_thrust_system(OMP ${runtime})
endfunction()

function(thrust_set_TBB_target runtime)
  impel_add_thrust_system(TBB ${runtime})
endfunction()

function(thrust_set_CUB_target cub)
  impel_add_thrust_system(CUDA ${cub})
endfunction()

macro(thrust_is_system_found system result)
  set(${result} FALSE)
  if(TARGET Thrust::${system})
    set(${result} TRUE)
  endif()
endmacro()

foreach(impel_system cpp cuda omp tbb)
  string(TOUPPER ${impel_system} impel_name)
  cmake_language(EVAL CODE "
    macro(thrust_is_${impel_system}_system_found result)
      thrust_is_system_found(${impel_name} \${result})
    endmacro()")
endforeach()

macro(thrust_update_system_found_flags)
  set(THRUST_FOUND TRUE)
  foreach(impel_system IN LISTS THRUST_DEVICE_SYSTEM_OPTIONS)
    thrust_is_system_found(${impel_system} THRUST_${impel_system}_FOUND)
  endforeach()
endmacro()
