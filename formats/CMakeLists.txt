# Readers of other programs' files. They are no part of libcairn, which must build with few libraries.

set(text_sources text_file.cpp word_reader.cpp ij_reader.cpp)
list(TRANSFORM text_sources PREPEND ${PROJECT_SOURCE_DIR}/parcsr/)
add_library(cairn_formats STATIC EXCLUDE_FROM_ALL petsc.cpp read.cpp ${text_sources})
target_link_libraries(cairn_formats PUBLIC cairn_settings ZLIB::ZLIB)
