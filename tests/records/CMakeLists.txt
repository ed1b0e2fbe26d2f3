pairlane_test(records
  SOURCES reader_test.cpp text_test.cpp
  LINK pairlane_records)
