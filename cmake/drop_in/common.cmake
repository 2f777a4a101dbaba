# What the packages in this folder share. It may be part of an installation or of a checkout.

cmake_policy(VERSION 3.22)

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/../impel-config.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/../impel-config.cmake")
else()
  get_filename_component(IMPEL_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../include" ABSOLUTE)
  include("${CMAKE_CURRENT_LIST_DIR}/../targets.cmake")
endif()

set(impel_newest "${${CMAKE_FIND_PACKAGE_NAME}_VERSION}")
set(impel_cure "")

include(FindPackageMessage)
if(NOT ${CMAKE_FIND_PACKAGE_NAME}_FIND_QUIETLY)
  find_package_message(${CMAKE_FIND_PACKAGE_NAME}
    "Impel stands in for ${CMAKE_FIND_PACKAGE_NAME}: ${IMPEL_INCLUDE_DIR}" "${IMPEL_INCLUDE_DIR}")
endif()

# Ends the calling package file. Names that Thrust dropped remain, so every older version is met.
macro(impel_check_version)
  set(impel_package ${CMAKE_FIND_PACKAGE_NAME})
  if(${impel_package}_VERSION VERSION_GREATER impel_newest)
    set(impel_newest ${${impel_package}_VERSION})
  endif()
  if("${${impel_package}_FIND_VERSION_MAJOR}.${${impel_package}_FIND_VERSION_MINOR}"
     VERSION_GREATER impel_newest)
    set(${impel_package}_FOUND FALSE)
    set(${impel_package}_NOT_FOUND_MESSAGE "Impel stands in for ${impel_package} up to \
${impel_newest}: ${impel_cure}ask for that version or an older one.")
    return()
  endif()
endmacro()
