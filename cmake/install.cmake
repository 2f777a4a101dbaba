# Installs the headers and the package that find_package(impel) reads.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/impel")

configure_package_config_file(cmake/impel-config.cmake.in impel-config.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(impel-config-version.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

# The drop-in folder reaches the library by relative paths, so the two stay side by side.
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES
  "${PROJECT_BINARY_DIR}/impel-config.cmake"
  "${PROJECT_BINARY_DIR}/impel-config-version.cmake"
  cmake/hip.cmake
  cmake/targets.cmake
  DESTINATION "${package_dir}")
install(FILES LICENSE TYPE DOC)
