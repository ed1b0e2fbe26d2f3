# Fails unless LIBRARY exports exactly the functions that HEADER declares.

file(READ ${HEADER} header)
string(REGEX MATCHALL "pairlane_[a-z0-9_]+\\(" declared "${header}")
list(TRANSFORM declared REPLACE "\\($" "")
list(REMOVE_DUPLICATES declared)

if(NOT LIBRARY MATCHES "\\.a$")
  set(table --dynamic)
endif()
execute_process(COMMAND ${NM} ${table} --extern-only --defined-only ${LIBRARY}
  OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [A-Za-z] [^\n]+" exported "${listing}")
list(TRANSFORM exported REPLACE "^ . " "")

set(extra ${exported})
list(REMOVE_ITEM extra ${declared})
set(missing ${declared})
list(REMOVE_ITEM missing ${exported})
if(extra OR missing OR NOT declared)
  message(FATAL_ERROR "${LIBRARY}\nexports too much: ${extra}\nlacks: ${missing}")
endif()

# A weak reference links even when nothing defines it. Only a thread_local's initialiser may be one.
execute_process(COMMAND ${NM} ${table} --undefined-only ${LIBRARY}
  OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [vw] _Z[^\n]+" weak "${listing}")
list(FILTER weak EXCLUDE REGEX " _ZTH")
if(weak)
  message(FATAL_ERROR "${LIBRARY} has weak references:${weak}")
endif()
