find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)

pairlane_library(records
  SOURCES
    call_record.cpp claim_record.cpp documents.cpp json_parser.cpp key_record.cpp label.cpp lines.cpp
    pair_record.cpp pin_text.cpp reader.cpp results.cpp table.cpp text_input.cpp warnings.cpp
    wrapper.cpp
  PUBLIC pairlane_catalogue
  PRIVATE fmt::fmt simdjson::simdjson)
