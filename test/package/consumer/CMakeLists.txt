cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

set(IMPEL_DEVICE_SYSTEM OMP CACHE STRING "")
if(IMPEL_CHECKOUT)
  add_subdirectory("${IMPEL_CHECKOUT}" impel)
  get_directory_property(subdirectories DIRECTORY "${IMPEL_CHECKOUT}" SUBDIRECTORIES)
  if(subdirectories)
    message(FATAL_ERROR "As a subproject, Impel also builds ${subdirectories}.")
  endif()
else()
  find_package(impel 0.1 REQUIRED COMPONENTS omp)
endif()

# Stands for a toolkit whose own Thrust is on the include path by -I.
file(WRITE "${PROJECT_BINARY_DIR}/toolkit/thrust/reduce.h" "#error The toolkit's Thrust won.\n")
add_library(toolkit INTERFACE)
target_include_directories(toolkit INTERFACE "${PROJECT_BINARY_DIR}/toolkit")

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE impel::thrust toolkit)
