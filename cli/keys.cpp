// `keys create`, `keys add` and `keys info`.
#include <fmt/core.h>

#include <filesystem>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "cli/commands.h"
#include "cli/input.h"
#include "cli/pins.h"
#include "cli/report.h"
#include "records/key_record.h"
#include "records/results.h"

namespace pairlane::cli {
namespace {

constexpr const char* kKeysHelp =
    R"(Files hold one hex key a line, or records with "pubkey". Whatever else a record has is
checked: "proof" (of possession), a deposit's or a message's "signature", and "index". If
any is bad, no key is added. Keys need a proof or a deposit before they are aggregated on
one message. A table is trusted input.

Examples:
  pairlane keys create empty.keys
  pairlane keys add validators.keys pubkeys.txt
  pairlane keys add --network hoodi validators.keys deposit_data.json
  pairlane keys info validators.keys
  pairlane verify --keys validators.keys votes.jsonl)";

constexpr std::string_view kNothingAdded = "no keys were added";

// A key and its origin. Not a whole label, since there may be millions.
struct Entry {
  KeyRecord record;
  const std::string* path;
  uint64_t line;
  uint64_t entry;
};

struct BadKey {
  const std::string* path;
  records::Label label;
  Outcome outcome;
};

// Appends the file's keys, up to the first record that is refused.
std::optional<BadKey> read_keys(const std::string& path, const Options& options,
                                std::vector<Entry>& keys) {
  try {
    InputFile file(path);
    const auto reader = records::open_reader(file, records::key_dialect());
    const size_t count_before = keys.size();
    records::Label label;
    for (records::RawRecord record; reader->next(record);) {
      if (auto key = records::read_key(record, options.pins, label)) {
        keys.push_back(
            {.record = std::move(*key), .path = &path, .line = label.line, .entry = label.entry});
      } else if (label.refusal) {
        return BadKey{
            .path = &path, .label = label, .outcome = records::outcome_of(*label.refusal)};
      }
    }
    // The keys of later files would take its indices.
    if (keys.size() == count_before) throw InputError("no records");
    return std::nullopt;
  } catch (const InputError& error) {
    throw std::runtime_error(
        fmt::format("{}: {}; {}", display_name(path), error.what(), kNothingAdded));
  }
}

AddKeysResult store(const std::vector<Entry>& entries, const Options& options) {
  std::vector<KeyCandidate> candidates;
  candidates.reserve(entries.size());
  for (const Entry& entry : entries) candidates.push_back(entry.record.candidate());
  Dispatcher dispatcher(*options.kernel, options.dispatcher);
  return add_keys(*options.kernel, options.key_table, entries[0].record.scheme, candidates,
                  {.parallel_for = dispatcher.parallel_for()});
}

BadKey explain(const Entry& entry, const AddKeysResult& result) {
  const Refusal refusal(result.outcome.reason, printable(result.message));
  return {.path = entry.path,
          .label = {.line = entry.line, .entry = entry.entry, .refusal = refusal},
          .outcome = result.outcome};
}

ExitStatus report_bad_key(const BadKey& bad, const Options& options) {
  const std::string failure =
      records::failure_for_people(display_name(*bad.path), bad.label, bad.outcome);
  tell(fmt::format("{}; {}", failure, kNothingAdded));
  if (options.json) {
    std::string text;
    records::append_json_result(text, bad.label, bad.outcome, {}, json_name(*bad.path));
    print(text + '\n');
  }
  const bool judged = bad.outcome.verdict() != Verdict::kUnprocessed;
  return judged ? ExitStatus::kBadRecords : ExitStatus::kIncomplete;
}

void report_added(const AddKeysResult& result, uint64_t count, const Options& options) {
  const uint64_t first = result.first_index;
  const std::string indices = count == 1
                                  ? fmt::format("index {}", first)
                                  : fmt::format("indices {} to {}", first, first + count - 1);
  const std::string sentence =
      fmt::format("added {} to {} at {}; {} had a proof of possession", counted(count, "key"),
                  printable(options.key_table), indices, grouped(result.with_proof));
  try {
    print(options.json ? records::added_keys_json(result, count) + '\n' : sentence + '\n');
  } catch (const std::system_error& error) {
    // Whoever took this for a failed append would add the keys twice.
    throw std::runtime_error(fmt::format("{}, but {}", sentence, error.what()));
  }
}

ExitStatus run_keys_add(const Options& options) {
  std::vector<Entry> keys;
  for (const std::string& path : options.files) {
    if (const std::optional<BadKey> bad = read_keys(path, options, keys)) {
      return report_bad_key(*bad, options);
    }
  }

  const AddKeysResult result = store(keys, options);
  if (!result.outcome.valid()) {
    return report_bad_key(explain(keys[result.bad_key], result), options);
  }
  report_added(result, keys.size(), options);
  return ExitStatus::kSuccess;
}

ExitStatus run_keys_info(const Options& options) {
  const auto table = KeyTable::open(options.key_table);
  const bool in_g1 = table->group() == Group::kG1;
  if (options.json) {
    print(fmt::format(R"({{"keys":{},"group":"{}","format":{},"checksum":"{:016x}"}})"
                      "\n",
                      table->size(), in_g1 ? "g1" : "g2", KeyTable::kFormat, table->checksum()));
  } else {
    print(fmt::format("{}: {} in {}, format {}, checksum {:016x}\n", printable(options.key_table),
                      counted(table->size(), "key"), in_g1 ? "G1 (min-pk)" : "G2 (min-sig)",
                      KeyTable::kFormat, table->checksum()));
  }
  return ExitStatus::kSuccess;
}

ExitStatus run_keys_create(const Options& options) {
  const Scheme scheme = options.pins.scheme.value_or(kDefaultScheme);
  if (!is_bls(scheme)) {
    throw std::invalid_argument(fmt::format("a key table holds no keys of {}", name(scheme)));
  }
  if (std::filesystem::exists(options.key_table)) {
    throw std::runtime_error(fmt::format("{} exists already", printable(options.key_table)));
  }
  KeyTable::append(options.key_table, {key_group(scheme)}, {.first_index = 0});
  return run_keys_info(options);
}

}  // namespace

void add_keys_commands(CommandLine program) {
  const CommandLine keys =
      program.add_group("keys", "Validate public keys once, and store them", kKeysHelp);

  CommandLine create = keys.add_command("create", "Make an empty table, which a server can fill",
                                        kKeysHelp, run_keys_create);
  create.add_path("TABLE", create.options().key_table, "The table's file", " ").require();
  add_scheme(create, "Scheme of the keys to come (default: min-pk-pop)");
  create.add_json("Print one JSON object");

  CommandLine add = keys.add_command("add", "Append keys to a table, creating it if need be",
                                     kKeysHelp, run_keys_add);
  add.add_path("TABLE", add.options().key_table, "The table's file", " ").require();
  add.add_files();
  add_scheme(add, "Scheme of the keys (default: by the first key)");
  for (const SchemeOption* pin : key_pins()) add_pin(add, *pin);
  add.add_json("Print the result as JSON");
  add.add_workers();

  CommandLine info =
      keys.add_command("info", "Check a table and describe it", kKeysHelp, run_keys_info);
  info.add_path("TABLE", info.options().key_table, "The table's file", " ").require();
  info.add_json("Print one JSON object");
}

}  // namespace pairlane::cli
