# Writes the systemd units into `units_folder`, with the path that the program has in
# `program_folder`. It runs at installation, since only then is the prefix known.

get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
get_filename_component(program "${program_folder}/pairlane" ABSOLUTE BASE_DIR "${prefix}")
string(REPLACE "%" "%%" program "${program}")

foreach(unit pairlane.service pairlane-worker.service)
  file(READ "${CMAKE_CURRENT_LIST_DIR}/${unit}" text)
  string(REPLACE "ExecStart=pairlane " "ExecStart=\"${program}\" " text "${text}")
  file(WRITE "${units_folder}/${unit}" "${text}")
endforeach()
