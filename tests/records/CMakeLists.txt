pairlane_test(records
  SOURCES reader_test.cpp record_test.cpp scheme_record_test.cpp text_test.cpp
  LINK pairlane_records)
