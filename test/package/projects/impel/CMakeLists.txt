cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(impel GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(impel)
elseif(CHECKOUT)
  add_subdirectory("${CHECKOUT}" impel)
else()
  find_package(impel 0.1 REQUIRED COMPONENTS ${BACKENDS})
endif()

if(impel_SOURCE_DIR)
  get_directory_property(folders DIRECTORY "${impel_SOURCE_DIR}" SUBDIRECTORIES)
  if(folders)
    message(FATAL_ERROR "As a subproject, Impel also builds ${folders}.")
  endif()
endif()

add_executable(own_names ../consumer.cpp)
target_link_libraries(own_names PRIVATE impel::impel)

# Stands for a toolkit whose own Thrust is on the include path by -I.
file(WRITE "${PROJECT_BINARY_DIR}/toolkit/thrust/reduce.h" "#error The toolkit's Thrust won.\n")
add_library(toolkit INTERFACE)
target_include_directories(toolkit INTERFACE "${PROJECT_BINARY_DIR}/toolkit")

add_executable(thrust_names ../consumer.cpp)
target_compile_definitions(thrust_names PRIVATE USES_THRUST)
target_link_libraries(thrust_names PRIVATE impel::thrust toolkit)

# Generating fails if one of these targets is missing, whether or not its program is built.
foreach(backend IN LISTS BACKENDS)
  add_executable(on_${backend} ../consumer.cpp)
  target_link_libraries(on_${backend} PRIVATE impel::${backend})
endforeach()
if(TARGET on_tbb)
  target_compile_definitions(on_tbb PRIVATE IMPEL_DEVICE_SYSTEM=IMPEL_DEVICE_SYSTEM_TBB)
endif()
