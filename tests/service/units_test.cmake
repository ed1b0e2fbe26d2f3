# The systemd units name the program under the prefix that is given at installation.

set(CMAKE_INSTALL_PREFIX "/opt/100% ours")
set(program_folder bin)
set(units_folder "${FOLDER}")
include("${CMAKE_CURRENT_LIST_DIR}/../../packaging/deploy/units.cmake")

foreach(pair "pairlane;serve" "pairlane-worker;worker")
  list(POP_FRONT pair unit command)
  file(STRINGS "${FOLDER}/${unit}.service" start REGEX "^ExecStart=")
  if(NOT start STREQUAL "ExecStart=\"/opt/100%% ours/bin/pairlane\" ${command}")
    message(FATAL_ERROR "${unit}.service has ${start}")
  endif()
endforeach()
