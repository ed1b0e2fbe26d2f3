// A file named on the command line, as a source of records.
#pragma once

#include <string>

#include "records/sink.h"
#include "records/source.h"

namespace pairlane::cli {

class InputFile final : public records::Source {
 public:
  // "-" is standard input. The sink, if any, catches up before read() waits long. A file is always
  // ready, and so fills the sink's groups; a slow pipe gets its answers promptly. Throws
  // InputError.
  explicit InputFile(const std::string& path, records::Sink* sink = nullptr);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() override;

  size_t read(std::span<char> buffer) override;

 private:
  [[nodiscard]] bool ready_within(int timeout_ms) const;

  records::Sink* sink_;
  bool owned_;
  int descriptor_;
};

}  // namespace pairlane::cli
