# A project that knows nothing of Impel, and asks for an old CMake, Thrust and C++.
cmake_minimum_required(VERSION 3.15)
project(consumer LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 14)

find_package(Thrust 1.17 REQUIRED CONFIG)
math(EXPR version "${THRUST_VERSION_MAJOR} * 1000 + ${THRUST_VERSION_MINOR}")
add_compile_definitions(USES_THRUST "PACKAGE_VERSION_MATCHES=THRUST_VERSION/100==${version}")

thrust_create_target(Fixed HOST OMP DEVICE CPP DISPATCH Force64bit IGNORE_DEPRECATED_API)
thrust_is_omp_system_found(has_omp)
thrust_is_tbb_system_found(has_tbb)
if(NOT has_omp OR has_tbb)
  message(FATAL_ERROR "The systems in use are not those that are reported.")
endif()

add_executable(fixed ../consumer.cpp)
target_link_libraries(fixed Fixed)
add_executable(bare ../consumer.cpp)
target_link_libraries(bare Thrust::Thrust)
add_subdirectory(part)
