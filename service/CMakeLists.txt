find_package(fmt REQUIRED)

# The sockets and the protocol know no mathematics.
pairlane_library(http
  SOURCES
    http/connection.cpp http/message.cpp http/request_parser.cpp http/server.cpp io/epoll_loop.cpp
    io/listener.cpp log.cpp
  PUBLIC pairlane_fields
  PRIVATE fmt::fmt)
target_include_directories(pairlane_http SYSTEM PRIVATE ${BEAST_INCLUDE_DIR})
if(URING_FOUND)
  target_sources(pairlane_http PRIVATE io/uring_loop.cpp)
  target_link_libraries(pairlane_http PRIVATE PkgConfig::URING)
else()
  target_sources(pairlane_http PRIVATE io/uring_absent.cpp)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS api/openapi.json)
file(READ api/openapi.json openapi_json)
configure_file(api/openapi.cpp.in openapi.cpp @ONLY)

pairlane_library(service
  SOURCES
    api/api.cpp api/body.cpp api/judge.cpp api/key_store.cpp api/memory_meter.cpp api/openapi.cpp
    api/query.cpp api/readings.cpp api/routes.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/openapi.cpp secret_file.cpp serve.cpp signals.cpp
  PUBLIC pairlane_http pairlane_records pairlane_scheduler
  PRIVATE cryptopp PkgConfig::CRYPTOPP fmt::fmt)
target_compile_definitions(pairlane_service PRIVATE PAIRLANE_VERSION="${PROJECT_VERSION}")

if(PROMETHEUS_FOUND)
  target_sources(pairlane_service PRIVATE api/metrics.cpp)
  target_link_libraries(pairlane_service PRIVATE PkgConfig::PROMETHEUS)
else()
  target_sources(pairlane_service PRIVATE api/metrics_absent.cpp)
endif()

if(NATS_FOUND)
  target_sources(pairlane_service PRIVATE
    nats/broker.cpp nats/job_format.cpp nats/job_judge.cpp nats/library.cpp nats/monitor.cpp
    nats/submitter.cpp nats/work_queue.cpp nats/worker.cpp)
  # libnats is loaded when it is needed, and not linked: see nats/library.h.
  target_link_libraries(pairlane_service PRIVATE ${CMAKE_DL_LIBS})
  target_include_directories(pairlane_service SYSTEM PRIVATE ${NATS_INCLUDE_DIRS})
  set_source_files_properties(nats/library.cpp PROPERTIES
    COMPILE_DEFINITIONS PAIRLANE_NATS_FOLDER="${NATS_LIBDIR}")
endif()

if(PAIRLANE_INSTALL)
  set(deploy ${PROJECT_SOURCE_DIR}/packaging/deploy)
  include(GNUInstallDirs)
  install(CODE "set(units_folder \"${CMAKE_CURRENT_BINARY_DIR}/units\")
    set(program_folder \"${CMAKE_INSTALL_BINDIR}\")")
  install(SCRIPT ${deploy}/units.cmake)
  install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/units/ DESTINATION lib/systemd/system)
  install(FILES ${deploy}/haproxy.cfg DESTINATION share/doc/pairlane)
endif()
