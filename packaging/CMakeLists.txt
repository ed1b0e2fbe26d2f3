# What `cmake --install` installs. Every path is relative, so the prefix can be chosen or moved later.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# scripts/pairlane builds the program alone.
install(CODE "
  if(NOT EXISTS \"$<TARGET_FILE:pairlane_shared>\" OR NOT EXISTS \"$<TARGET_FILE:pairlane_static>\")
    execute_process(COMMAND \"${CMAKE_COMMAND}\" --build \"${CMAKE_BINARY_DIR}\"
      --target pairlane_shared pairlane_static COMMAND_ERROR_IS_FATAL ANY)
  endif()")

install(TARGETS pairlane_shared pairlane_static EXPORT pairlane
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/pairlane TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE-APACHE ${PROJECT_SOURCE_DIR}/LICENSE-MIT
  DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/pairlane)

# find_package(pairlane). A program built against one release runs on every later one.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pairlane)
install(EXPORT pairlane NAMESPACE pairlane:: FILE pairlaneConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(pairlaneConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pairlaneConfigVersion.cmake DESTINATION ${package_folder})

# pkg-config.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
  OUTPUT_VARIABLE headers_from_libraries)
get_property(link_flags TARGET pairlane_static PROPERTY PAIRLANE_LINK_FLAGS)
list(JOIN link_flags " " link_flags)
configure_file(pairlane.pc.in pairlane.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pairlane.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PAIRLANE_BUILD_PROGRAM)
  install(FILES completions/pairlane.bash RENAME pairlane
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)
  install(FILES completions/pairlane.zsh RENAME _pairlane
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/zsh/site-functions)
  install(FILES completions/pairlane.fish
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/fish/vendor_completions.d)

  # The man page is the program's own help, so a cross build has none.
  if(NOT CMAKE_CROSSCOMPILING)
    install(CODE "
      execute_process(COMMAND \"${CMAKE_COMMAND}\" \"-DPROGRAM=$<TARGET_FILE:pairlane_program>\"
        \"-DPAGE=${CMAKE_CURRENT_BINARY_DIR}/pairlane.1\"
        -P \"${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pairlane.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(debian.cmake)
endif()
