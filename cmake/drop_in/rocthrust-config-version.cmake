set(PACKAGE_VERSION 4.0.0)
include("${CMAKE_CURRENT_LIST_DIR}/any_version.cmake")
