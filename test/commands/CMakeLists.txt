# The project's commands, tried as a user would.

foreach(name benchmark_report examples_run report_gpu)
  add_test(NAME commands/${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh"
    WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endforeach()
