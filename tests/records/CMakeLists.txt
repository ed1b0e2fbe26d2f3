pairlane_test(records
  SOURCES beacon_record_test.cpp blob_record_test.cpp
    deposit_record_test.cpp form_test.cpp pin_test.cpp
    proof_record_test.cpp reader_test.cpp record_test.cpp text_test.cpp wrapper_test.cpp
  LINK pairlane_records)
