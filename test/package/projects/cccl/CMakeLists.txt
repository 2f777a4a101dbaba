# A project that knows nothing of Impel, and of no language but CUDA.
cmake_minimum_required(VERSION 3.18)
project(consumer LANGUAGES CUDA)

find_package(CCCL 2.5 REQUIRED COMPONENTS Thrust CUB libcudacxx)

set_source_files_properties(../consumer.cpp PROPERTIES LANGUAGE CUDA)
add_executable(consumer ../consumer.cpp)
target_compile_definitions(consumer PRIVATE USES_THRUST)
target_link_libraries(consumer CCCL::CCCL CCCL::CUB CCCL::libcudacxx)
