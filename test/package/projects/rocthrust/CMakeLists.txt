# A project that knows nothing of Impel.
cmake_minimum_required(VERSION 3.16)
project(consumer LANGUAGES CXX)

find_package(rocthrust 2.18 REQUIRED CONFIG PATHS /opt/rocm/rocthrust)
math(EXPR version "${rocthrust_VERSION_MAJOR} * 100000 + ${rocthrust_VERSION_MINOR} * 100")
add_compile_definitions(USES_THRUST "PACKAGE_VERSION_MATCHES=ROCTHRUST_VERSION==${version}")

add_executable(consumer ../consumer.cpp)
target_link_libraries(consumer roc::rocthrust)
