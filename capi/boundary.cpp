#include "capi/boundary.h"

#include <array>
#include <new>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/os.h"
#include "groups/key_table.h"

namespace pairlane::capi {
namespace {

// The engine's thread-local data puts all of ours into the static TLS, of which the libraries that
// dlopen loads share under 2 KiB. So the message lies on the heap, in one place for each thread.
using Message = std::array<char, 1024>;
constinit thread_local Message* last_message = nullptr;
constinit thread_local const char* last_error = "";

void forget_message() {
  last_error = "";
  delete std::exchange(last_message, nullptr);
}

pairlane_status remember(pairlane_status status, std::string_view text) {
  if (last_message == nullptr) last_message = new (std::nothrow) Message;
  if (last_message == nullptr) {
    last_error = "out of memory";
    return status;
  }
  constinit thread_local os::ExitTask forgetting = {forget_message};
  os::at_thread_exit(forgetting);
  Message& message = *last_message;
  message[text.copy(message.data(), message.size() - 1)] = '\0';
  last_error = message.data();
  return status;
}

}  // namespace

void refuse_argument(const char* name, const char* problem) {
  throw Failure(PAIRLANE_ERROR_ARGUMENT, std::string(name) + " " + problem);
}

void refuse_number(const char* name, uint64_t number) {
  throw Failure(PAIRLANE_ERROR_UNSUPPORTED,
                std::string("this release has no ") + name + " " + std::to_string(number));
}

void refuse_name(const char* kind, const char* name) {
  throw Failure(PAIRLANE_ERROR_UNSUPPORTED,
                std::string("there is no ") + kind + " named \"" + name + "\"");
}

void require_known_flags(uint64_t flags, uint64_t known) {
  if ((flags & ~known) != 0) refuse_number("flags", flags & ~known);
}

pairlane_status status_of_current_exception() noexcept {
  try {
    throw;
  } catch (const Failure& error) {
    return remember(error.status(), error.what());
  } catch (const KeyTableError& error) {
    const bool system = error.kind() == KeyTableError::Kind::kSystem;
    return remember(system ? PAIRLANE_ERROR_SYSTEM : PAIRLANE_ERROR_KEY_TABLE, error.what());
  } catch (const std::invalid_argument& error) {
    return remember(PAIRLANE_ERROR_ARGUMENT, error.what());
  } catch (const std::system_error& error) {
    return remember(PAIRLANE_ERROR_SYSTEM, error.what());
  } catch (const std::bad_alloc&) {
    return remember(PAIRLANE_ERROR_MEMORY, "out of memory");
  } catch (const std::length_error&) {
    return remember(PAIRLANE_ERROR_MEMORY, "a size or count is larger than any memory");
  } catch (const std::exception& error) {
    return remember(PAIRLANE_ERROR_INTERNAL, error.what());
  } catch (...) {
    return remember(PAIRLANE_ERROR_INTERNAL, "an unknown exception");
  }
}

}  // namespace pairlane::capi

const char* pairlane_last_error() { return pairlane::capi::last_error; }
