file(GLOB_RECURSE sources CONFIGURE_DEPENDS grading/*.cpp launch/*.cpp report/*.cpp study/*.cpp hardware/measure/*.cpp
  hardware/calibrate/*.cpp hardware/fit_power/*.cpp hardware/validate/*.cpp)
add_library(heddle_tools STATIC ${sources})
precompile_headers(heddle_tools <nlohmann/json.hpp>)
target_link_libraries(heddle_tools PUBLIC heddle_sim PRIVATE muparser::muparser nlohmann_json::nlohmann_json)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(heddle ${commands})
precompile_headers(heddle)
target_link_libraries(heddle PRIVATE heddle_tools Boost::program_options nlohmann_json::nlohmann_json)
set_source_files_properties(cli/main.cpp report/json.cpp PROPERTIES COMPILE_DEFINITIONS HEDDLE_VERSION="${PROJECT_VERSION}")

# As with the compiler's, a relative path is within the installation.
set(HEDDLE_BUBBLEWRAP bwrap CACHE STRING "What makes the grader's sandbox")
set(HEDDLE_JAVASCRIPT /usr/share/javascript CACHE STRING "The folder that has the playground's codemirror and marked")
set_source_files_properties(grading/sandbox.cpp cli/serve.cpp PROPERTIES COMPILE_DEFINITIONS
  "HEDDLE_BUBBLEWRAP=\"${HEDDLE_BUBBLEWRAP}\";HEDDLE_JAVASCRIPT=\"${HEDDLE_JAVASCRIPT}\"")
target_include_directories(heddle_tools SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})

# It goes to machines that have a GPU and nothing of Heddle's, so it needs only the C library.
file(GLOB sources CONFIGURE_DEPENDS hardware/runner/*.cpp)
add_executable(heddle-runner ${sources})
target_link_libraries(heddle-runner PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_link_options(heddle-runner PRIVATE -static-libstdc++ -static-libgcc -s)
add_dependencies(heddle heddle-runner heddle_clang_plugin)
# These take far longer to optimise fully than they ever run.
file(GLOB sources cli/*.cpp grading/*.cpp hardware/*/*.cpp launch/program/*.cpp report/*.cpp study/*.cpp)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O1)
install(TARGETS heddle EXPORT heddle DESTINATION bin)
install(TARGETS heddle-runner DESTINATION bin)

add_subdirectory(runtime)
add_subdirectory(package)
if(SKBUILD OR HEDDLE_TESTS)
  add_subdirectory(python)
endif()
