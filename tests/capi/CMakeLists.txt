# The tests call the shared library, and make their records with a copy of their own.
pairlane_test(capi
  SOURCES boundary_test.cpp curve_test.cpp pairing_test.cpp scheduler_test.cpp signature_test.cpp
    eta_test.cpp scheme_items_test.cpp
  LINK pairlane::shared pairlane_catalogue)
pairlane_test(capi_groups
  SOURCES call_test.cpp decoded_test.cpp group_test.cpp growing_table_test.cpp
  LINK pairlane::shared pairlane_catalogue pairlane_reference)

# Sanitizers bring their own operator new, symbols of their own, and larger frames.
if(NOT PAIRLANE_SANITIZE)
  pairlane_test(capi_memory
    SOURCES memory_test.cpp
    LINK pairlane::static pairlane_catalogue pairlane_reference)

  pairlane_test(capi_stack
    SOURCES stack_test.cpp
    LINK pairlane::shared pairlane_catalogue pairlane_reference)

  add_library(capi_plugin MODULE plugin.cpp)
  target_link_libraries(capi_plugin PRIVATE pairlane::static)
  pairlane_test(capi_plugin SOURCES plugin_test.cpp LINK ${CMAKE_DL_LIBS})
  target_compile_definitions(capi_plugin_test PRIVATE PAIRLANE_PLUGIN="$<TARGET_FILE:capi_plugin>")
  add_dependencies(capi_plugin_test capi_plugin)

  foreach(kind shared static)
    add_test(NAME capi_exports_${kind}
      COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:pairlane_${kind}>
              -DHEADER=${PROJECT_SOURCE_DIR}/include/pairlane/pairlane.h
              -P ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.cmake)
  endforeach()
endif()
