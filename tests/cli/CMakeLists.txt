pairlane_test(cli
  SOURCES bls_change_test.cpp curve_test.cpp keys_test.cpp program.cpp report_test.cpp stream_test.cpp usage_test.cpp
    call_test.cpp eta_test.cpp files_test.cpp mode_test.cpp schemes_test.cpp verdict_test.cpp
  LINK pairlane_cli pairlane_curve_file)
add_dependencies(cli_test pairlane_program)
string(LENGTH "${PAIRLANE_SANITIZE}" sanitizers_named)
target_compile_definitions(cli_test PRIVATE
  PAIRLANE_PROGRAM="${program_under_test}"
  PAIRLANE_SANITIZED=$<BOOL:${sanitizers_named}>)
