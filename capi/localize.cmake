# Makes every symbol that OBJECT defines local, except those of the C API.

# objcopy does not localise GNU unique symbols until they have been weakened. They are listed by
# name, since a pattern would also weaken references, which the linker could then leave null.
execute_process(COMMAND ${NM} --defined-only ${OBJECT}
  OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " u [^\n]+" unique "${listing}")
if(unique)
  list(TRANSFORM unique REPLACE "^ u " "--weaken-symbol=")
  execute_process(COMMAND ${OBJCOPY} ${unique} ${OBJECT} COMMAND_ERROR_IS_FATAL ANY)
endif()

execute_process(COMMAND ${OBJCOPY} --wildcard --keep-global-symbol=pairlane_* ${OBJECT}
  COMMAND_ERROR_IS_FATAL ANY)
