pairlane_library(schemes
  SOURCES claim.cpp outcome.cpp
  PUBLIC pairlane_engine)

# Key tables. xxHash is used as a header only.
pkg_check_modules(XXHASH REQUIRED libxxhash>=0.8)
target_sources(pairlane_schemes PRIVATE key_table.cpp key_table_add.cpp key_table_file.cpp)
target_include_directories(pairlane_schemes SYSTEM PRIVATE ${XXHASH_INCLUDE_DIRS})
