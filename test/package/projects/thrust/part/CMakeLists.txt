find_package(Thrust REQUIRED COMPONENTS OMP)
thrust_create_target(Chosen FROM_OPTIONS DEVICE_OPTION WHERE DEVICE CPP)

add_executable(chosen ../../consumer.cpp)
target_link_libraries(chosen Chosen)
