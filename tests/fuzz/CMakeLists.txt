add_executable(fuzz_replay replay.cpp format_targets.cpp targets.cpp)
target_link_libraries(fuzz_replay PRIVATE cairn_internals cairn_formats)
add_test(NAME fuzz_inputs COMMAND fuzz_replay WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
