# The dynamic loader runs this in every process of a program, before any sanitizer's runtime.
add_library(heddle_loader MODULE loader/audit.cpp)
target_compile_options(heddle_loader PRIVATE -O1 -fno-sanitize=all)
target_link_libraries(heddle_loader PRIVATE ${CMAKE_DL_LIBS})
target_link_options(heddle_loader PRIVATE -fno-sanitize=all LINKER:--as-needed,-z,defs)
set_target_properties(heddle_loader PROPERTIES OUTPUT_NAME heddle-loader LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/heddle)
install(TARGETS heddle_loader DESTINATION lib/heddle)
add_dependencies(heddle heddle_loader)

configure_file(loader/sitecustomize.py ${PROJECT_BINARY_DIR}/lib/heddle/sitecustomize.py COPYONLY)
install(FILES loader/sitecustomize.py DESTINATION lib/heddle)

add_stand_in(heddle_nvml libnvidia-ml.so.1 nvml)
add_stand_in(heddle_nvtx libheddle-nvtx.so nvtx)
add_stand_in(heddle_roctx libroctx64.so.4 roctx)
