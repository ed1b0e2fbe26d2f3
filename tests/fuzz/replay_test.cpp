// Runs each fuzz target on its corpus, a file with one input a line in Base64.
#include <cryptopp/base64.h>
#include <gtest/gtest.h>

#include <fstream>

#include "tests/fuzz/targets.h"

namespace pairlane::fuzz {
namespace {

Bytes from_base64(const std::string& text) {
  CryptoPP::Base64Decoder decoder;
  decoder.Put(bytes_of(text).data(), text.size());
  decoder.MessageEnd();
  Bytes bytes(decoder.MaxRetrievable());
  decoder.Get(bytes.data(), bytes.size());
  return bytes;
}

void replay(const std::string& name, void (*target)(ByteView)) {
  std::ifstream corpus(PAIRLANE_SOURCE_DIR "/tests/fuzz/corpus/" + name + ".base64");
  int count = 0;
  for (std::string line; std::getline(corpus, line);) {
    ++count;
    EXPECT_NO_THROW(target(from_base64(line))) << "line " << count;
  }
  EXPECT_GT(count, 0);
}

TEST(Corpus, Points) { replay("points", fuzz_points); }
TEST(Corpus, Records) { replay("records", fuzz_records); }
TEST(Corpus, Curves) { replay("curves", fuzz_curves); }
TEST(Corpus, KeyTables) { replay("key_tables", fuzz_key_tables); }
TEST(Corpus, Fields) { replay("fields", fuzz_fields); }
TEST(Corpus, Backends) { replay("backends", fuzz_backends); }
TEST(Corpus, Scalars) { replay("scalars", fuzz_scalars); }
TEST(Corpus, Products) { replay("products", fuzz_products); }
TEST(Corpus, Maps) { replay("maps", fuzz_maps); }
TEST(Corpus, Precompiles) { replay("precompiles", fuzz_precompiles); }
TEST(Corpus, Kzg) { replay("kzg", fuzz_kzg); }
#if PAIRLANE_SERVICE
TEST(Corpus, Http) { replay("http", fuzz_http); }
TEST(Corpus, Jobs) { replay("jobs", fuzz_jobs); }
#endif

}  // namespace
}  // namespace pairlane::fuzz
