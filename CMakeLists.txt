cmake_minimum_required(VERSION 3.25)
project(heddle VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(HEDDLE_TESTS "Build the tests" OFF)
option(HEDDLE_PRECOMPILE "Precompile the libraries' headers, unless the tests are built" ON)
option(HEDDLE_FUZZ "Build the fuzzer, as tests/fuzz/fuzz.py does" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# The simulator is also loaded into users' programs, to which it shows as few names as it can.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(muparser REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)

# A simulated multiply and add must round twice unless the kernel fused them.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno -fno-trapping-math)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-restrict)  # GCC 12 raises it inside std::string.
endif()
include_directories(${PROJECT_SOURCE_DIR})

# A developer's build does without, so that each file must include what it uses, and ccache and the lint can read it.
function(precompile_headers target)
  if(HEDDLE_PRECOMPILE AND NOT HEDDLE_TESTS)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <deque> <filesystem> <functional> <map>
      <memory> <mutex> <optional> <set> <span> <string> <vector> <fmt/format.h> ${ARGN})
    # With these headers precompiled, GCC 12 raises these inside std::string.
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow;-Wno-array-bounds>")
  endif()
endfunction()

# Each library may use only those before it.
add_subdirectory(isa)
add_subdirectory(sim)
add_subdirectory(tools)
if(HEDDLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(HEDDLE_FUZZ)
  add_executable(heddle_fuzz tests/fuzz/targets.cpp)
  target_link_libraries(heddle_fuzz PRIVATE heddle_tools -fsanitize=fuzzer)
endif()

# The program finds its data at ../share/heddle, and the headers for plug-ins and host code at ../include/heddle.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/heddle ${PROJECT_BINARY_DIR}/include/heddle)
foreach(folder configs workloads isa/toolchain/prelude tools/report/page tools/hardware/runner tools/playground)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/heddle/${name} SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/heddle)
endforeach()
foreach(header sim/policy/policy.hpp sim/policy/hardware.hpp tools/launch/host.hpp tools/launch/graphs.hpp)
  cmake_path(GET header FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${header} ${PROJECT_BINARY_DIR}/include/heddle/${name} SYMBOLIC)
  install(FILES ${header} DESTINATION include/heddle)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tools/install-nvidia-tools ${PROJECT_BINARY_DIR}/share/heddle/install-nvidia-tools
  SYMBOLIC)
install(PROGRAMS tools/install-nvidia-tools DESTINATION share/heddle)
