# The newest Thrust whose interface Impel has. thrust.cmake reports the headers' THRUST_VERSION.
set(PACKAGE_VERSION 3.4.2)
include("${CMAKE_CURRENT_LIST_DIR}/any_version.cmake")
