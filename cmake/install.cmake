# Installs the headers, the CMake packages and the pkg-config files, and describes the archive.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/impel")

configure_package_config_file(cmake/impel-config.cmake.in impel-config.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(impel-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

# The drop-in folder reaches the library by relative paths, so the two stay side by side.
install(DIRECTORY include/ TYPE INCLUDE PATTERN .clang-format EXCLUDE)
install(FILES
  "${PROJECT_BINARY_DIR}/impel-config.cmake"
  "${PROJECT_BINARY_DIR}/impel-config-version.cmake"
  cmake/hip.cmake
  cmake/targets.cmake
  DESTINATION "${package_dir}")
install(FILES LICENSE TYPE DOC)

# find_package looks in no folder of this depth, so Thrust stays Thrust until a project asks.
install(DIRECTORY cmake/drop_in DESTINATION "${package_dir}")

file(RELATIVE_PATH headers_from_pc_file
  "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
foreach(name impel impel-thrust)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")
endforeach()

# A build has one CPack configuration, which belongs to the top project.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME impel-${PROJECT_VERSION})
  set(CPACK_PACKAGE_VENDOR Impel)
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  include(CPack)
endif()
