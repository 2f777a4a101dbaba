# Runs the commands in request.cmake, which the test writes.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

include("${PROJECT_BINARY_DIR}/request.cmake")
