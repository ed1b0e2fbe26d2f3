# The examples run as tests: the one in C on the static library, the one in C++ on the shared.

add_executable(example_verify verify.c)
target_link_libraries(example_verify PRIVATE pairlane::static)
set_target_properties(example_verify PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(example_verify PRIVATE -Wpedantic)
add_test(NAME example_verify COMMAND example_verify)
set_tests_properties(example_verify PROPERTIES
  PASS_REGULAR_EXPRESSION "^vote 0: valid\nvote 1: valid\nvote 2: invalid\n$")

add_executable(example_node node.cpp)
target_link_libraries(example_node PRIVATE pairlane::shared)
add_test(NAME example_node COMMAND example_node)
set_tests_properties(example_node PROPERTIES
  PASS_REGULAR_EXPRESSION "^aggregate: valid\nvalid votes: 3\n$")
