// What this process knows of the key tables that it has opened.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/os.h"
#include "groups/key_table.h"

namespace pairlane::capi {

// For the list below, and for additions to tables in memory. A forked child never finds it held.
inline std::mutex& tables_mutex() {
  static std::mutex mutex;
  static std::once_flag once;
  std::call_once(once, os::around_fork, [] { mutex.lock(); }, [] { mutex.unlock(); });
  return mutex;
}

// The tables that are in use, with their files. An append names only a path, and must give no index
// that this process knows to another key.
class OpenTables {
 public:
  static void note_open(const char* path, const std::shared_ptr<const KeyTable>& table) {
    Entry entry = {Names(path), table, table->prefix()};
    const std::lock_guard lock(tables_mutex());
    std::erase_if(entries(), [](const Entry& other) { return other.table.expired(); });
    entries().push_back(std::move(entry));
  }

  static void note_append(const char* path, const KeyTable& grown) {
    for_each_open(path, [&](Entry& entry) {
      const KeyPrefix& known = entry.known;
      if (known.count < grown.size() && known.checksum == grown.checksum_of_first(known.count)) {
        entry.known = grown.prefix();
      }
    });
  }

  // Those of the table that was opened last.
  static std::optional<KeyPrefix> known_keys(const char* path) {
    std::optional<KeyPrefix> known;
    for_each_open(path, [&](const Entry& entry) { known = entry.known; });
    return known;
  }

 private:
  // A link may reach the same file by another path, or the same path may come to mean another file.
  struct Names {
    explicit Names(const char* path) {
      std::error_code ignored;  // Opening the file reports it.
      given = std::filesystem::absolute(path, ignored).lexically_normal();
      resolved = std::filesystem::weakly_canonical(given, ignored);
    }

    std::filesystem::path given;
    std::filesystem::path resolved;
  };

  struct Entry {
    Names names;
    std::weak_ptr<const KeyTable> table;
    KeyPrefix known;  // Its keys, and those appended since.
  };

  static void for_each_open(const char* path, const auto& use) {
    const Names names(path);
    const std::lock_guard lock(tables_mutex());
    for (Entry& entry : entries()) {
      if (entry.table.expired()) continue;
      if (entry.names.given == names.given || entry.names.resolved == names.resolved) use(entry);
    }
  }

  static std::vector<Entry>& entries() {
    static auto& all = *new std::vector<Entry>;  // Other threads may run while the process exits.
    return all;
  }
};

}  // namespace pairlane::capi
