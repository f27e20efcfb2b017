find_package(Catch2 REQUIRED)
find_package(OpenCL REQUIRED)
find_package(Python3 REQUIRED)
include(Catch)

add_library(mock_driver MODULE mock/driver.cpp)

file(GLOB sources CONFIGURE_DEPENDS docs/*.cpp isa/*.cpp sim/*.cpp support/*.cpp tools/*.cpp workloads/*.cpp)
add_executable(heddle_tests ${sources})
target_link_libraries(heddle_tests PRIVATE heddle_tools Catch2::Catch2WithMain OpenCL::OpenCL nlohmann_json::nlohmann_json)
target_compile_options(heddle_tests PRIVATE -O1)
set_source_files_properties(support/fixtures.cpp PROPERTIES COMPILE_DEFINITIONS
  "HEDDLE_TEST_SOURCES=\"${CMAKE_CURRENT_SOURCE_DIR}\";HEDDLE_TEST_SCRATCH=\"${CMAKE_CURRENT_BINARY_DIR}/scratch\"")
add_dependencies(heddle_tests heddle mock_driver)
catch_discover_tests(heddle_tests PROPERTIES ENVIRONMENT HEDDLE_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache TIMEOUT 600)

foreach(gpu a100 h100)
  add_test(NAME "Instruction forms give the same from SASS as from PTX on ${gpu}"
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/hardware/compare.py $<TARGET_FILE:heddle> ${gpu})
  set_tests_properties("Instruction forms give the same from SASS as from PTX on ${gpu}"
    PROPERTIES ENVIRONMENT HEDDLE_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache)
endforeach()

add_test(NAME "Random kernels agree with the host on each instruction set"
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/random/compare.py $<TARGET_FILE:heddle> 0 25)
set_tests_properties("Random kernels agree with the host on each instruction set"
  PROPERTIES ENVIRONMENT HEDDLE_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache)
