include("${CMAKE_CURRENT_LIST_DIR}/thrust-config-version.cmake")
