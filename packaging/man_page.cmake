# Writes the man page PAGE from the --help of PROGRAM and of all its commands.
cmake_minimum_required(VERSION 3.22)

set(headings "Positionals|Options|Subcommands")
# An indented term, a gap, and its description. After a long term, the gap holds a line break.
set(entry "\n  ([^ \n]+( [^ \n]+)*) *( |\n) +([^\n]*)")

# Appends to `page` the section of the command whose words are the arguments, and those below it.
function(describe)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "\nSubcommands:(\n [^\n]+)+" listing "${help}")
  string(REGEX MATCHALL "\n  [a-z][a-z0-9-]*" commands "${listing}")
  list(TRANSFORM commands STRIP)

  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(REPLACE "'" "\\(aq" help "${help}")
  string(REPLACE "\n." "\n\\&." help "${help}")
  if(NOT help MATCHES "^(.*)\nUsage: ([^\n]*)\n((\n(${headings}):(\n  [^\n]+)+\n)+)(.*)$")
    message(FATAL_ERROR "cannot read the help of: pairlane ${ARGN}")
  endif()
  set(summary "${CMAKE_MATCH_1}")
  set(usage "${CMAKE_MATCH_2}")
  set(lists "${CMAKE_MATCH_3}")
  set(notes "${CMAKE_MATCH_7}")

  # The lists of arguments, options and commands become tagged paragraphs.
  string(REGEX REPLACE "\n([A-Za-z]+):\n" ".PP\n.I \\1\n" lists "${lists}")
  string(REGEX REPLACE "${entry}" "\n.TP\n\\\\fB\\1\\\\fR\n\\4" lists "${lists}")
  string(REGEX REPLACE "\n +" "\n" lists "${lists}")
  # The notes are prose, with indented examples.
  string(REGEX REPLACE "((\n  [^\n]+)+)" "\n.EX\\1\n.EE" notes "${notes}")
  string(REGEX REPLACE "\n\n+" "\n.PP\n" notes "\n${notes}")
  string(STRIP "${notes}" notes)

  if(ARGN)
    list(JOIN ARGN " " name)
    string(APPEND page ".SS pairlane ${name}\n.B ${usage}\n.PP\n${summary}\n${lists}")
  else()
    string(APPEND page ".SH SYNOPSIS\n.B ${usage}\n.SH DESCRIPTION\n${summary}\n${lists}")
  endif()
  # The commands of a group repeat its notes.
  if(notes AND NOT notes STREQUAL notes_above)
    string(APPEND page "${notes}\n")
  endif()
  if(NOT ARGN)
    string(APPEND page ".SH COMMANDS\n")
  endif()

  set(notes_above "${notes}")
  foreach(command IN LISTS commands)
    describe(${ARGN} ${command})
  endforeach()
  set(page "${page}" PARENT_SCOPE)
endfunction()

execute_process(COMMAND ${PROGRAM} --version
  OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(page ".TH PAIRLANE 1 \"\" \"${version}\"
.SH NAME
pairlane \\- verify signatures and compute pairings in batches
")
set(notes_above "")
describe()
# An earlier `sudo cmake --install` may own the file.
file(REMOVE ${PAGE})
file(WRITE ${PAGE} "${page}")
