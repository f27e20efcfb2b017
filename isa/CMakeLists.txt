file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /clang_plugin/)
add_library(heddle_isa STATIC ${sources})
precompile_headers(heddle_isa)
# These take far longer to optimise fully than they ever run.
file(GLOB sources toolchain/*.cpp)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O1)

# These few static parts start in a millisecond; the whole shared LLVM takes many times that.
llvm_map_components_to_libnames(llvm_parts amdgpudisassembler amdgpudesc amdgpuinfo asmparser debuginfodwarf object demangle support)
target_include_directories(heddle_isa SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(heddle_isa PUBLIC fmt::fmt Threads::Threads PRIVATE ${llvm_parts} lz4)
target_link_options(heddle_isa INTERFACE -Wl,--as-needed -Wl,--gc-sections)

# What compiles a kernel when the program runs. A relative path is within the installation, as in the wheel.
set(HEDDLE_CLANG clang++-22 CACHE STRING "The clang that compiles kernels")
set(HEDDLE_LIBCLC /usr/lib/clc/nvptx64--nvidiacl.bc CACHE STRING "libclc's maths for NVIDIA; TeraScale's is beside it")
set(HEDDLE_DEVICE_LIBS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/amdgcn/bitcode CACHE STRING "ROCm's device libraries")
set_source_files_properties(toolchain/arguments.cpp toolchain/machine_code.cpp PROPERTIES COMPILE_DEFINITIONS
  "HEDDLE_CLANG=\"${HEDDLE_CLANG}\";HEDDLE_LIBCLC=\"${HEDDLE_LIBCLC}\";HEDDLE_DEVICE_LIBS=\"${HEDDLE_DEVICE_LIBS}\"")

# Clang loads this, and gives it LLVM's symbols. That clang has no sanitizer, even where Heddle has one.
add_library(heddle_clang_plugin MODULE toolchain/clang_plugin/guards.cpp toolchain/clang_plugin/shared_bounds.cpp)
target_include_directories(heddle_clang_plugin SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_options(heddle_clang_plugin PRIVATE -O1 -fno-sanitize=all)
target_link_options(heddle_clang_plugin PRIVATE -fno-sanitize=all)
set_target_properties(heddle_clang_plugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
install(TARGETS heddle_clang_plugin DESTINATION lib)
