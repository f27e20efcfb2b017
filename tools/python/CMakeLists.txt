# It goes in lib/, from where it finds Heddle's data as the runtime does.
add_library(heddle_python MODULE binding.cpp)
target_link_libraries(heddle_python PRIVATE heddle_tools)
target_compile_options(heddle_python PRIVATE -O1)
target_link_options(heddle_python PRIVATE LINKER:--exclude-libs,ALL,-Bsymbolic,-z,defs)
set_target_properties(heddle_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(SKBUILD)
  install(TARGETS heddle_python DESTINATION lib)
endif()
