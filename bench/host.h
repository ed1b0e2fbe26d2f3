// What a figure was measured on.
#pragma once

#include <cstddef>
#include <string>

namespace pairlane::bench {

struct Host {
  std::string cpu;
  size_t cpus = 1;  // That the process may use.
  std::string compiler;
  std::string version;
  std::string commit;    // Empty if the source was not a Git checkout.
  std::string emulator;  // Empty if the program runs natively.
};

std::string cpu_name();
Host this_host();

// One sentence, without the emulator.
std::string describe(const Host& host);

}  // namespace pairlane::bench
