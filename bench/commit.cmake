# Writes the source file OUTPUT, which names the commit that is checked out in SOURCE.
set(commit "")
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git -C ${SOURCE} describe --always --dirty --abbrev=12 --exclude=*
    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
file(WRITE ${OUTPUT} "namespace pairlane::bench {
extern const char* const kCommit = \"${commit}\";
}
")
