find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)

pairlane_library(records
  SOURCES
    claim_record.cpp documents.cpp fields.cpp json_parser.cpp key_record.cpp lines.cpp
    pair_record.cpp pins.cpp reader.cpp results.cpp table.cpp text.cpp text_input.cpp
  PUBLIC pairlane_schemes
  PRIVATE fmt::fmt simdjson::simdjson)

# The schemes beyond BLS signatures.
target_sources(pairlane_records PRIVATE beacon_record.cpp deposit_record.cpp groth16_record.cpp
  pin_text.cpp)
target_link_libraries(pairlane_records PRIVATE PkgConfig::GMP)
