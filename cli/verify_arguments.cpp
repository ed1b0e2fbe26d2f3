// The options of `verify`, `sample` and `keys`.
#include <charconv>

#include "cli/command_line.h"
#include "records/text.h"

namespace pairlane::cli {
namespace {

constexpr const char* kVerifyHelp =
    R"(Files are JSON Lines, a JSON array, one JSON object, or CSV/TSV with a header. A record:
  {"id":1,"scheme":"min-pk-pop","pubkey":"0x...","message":"0x...","signature":"0x..."}
An aggregate has "pubkeys", and "message" or "messages". With --keys, "key" and "keys"
give indices in their place. Pin --scheme when the records come from strangers.

Schemes: min-pk-pop, min-pk-basic, min-pk-aug, min-sig-pop, min-sig-basic, min-sig-aug, eth

Examples:
  pairlane verify examples/signatures.jsonl
  pairlane verify --scheme min-sig-basic --json votes.csv > results.jsonl
  pairlane verify --scheme eth --keys validators.keys attestations.jsonl

Exit status: 0 if all records are valid, 1 if some are invalid or malformed, 2 if the
run could not judge everything or there were no records.)";

constexpr const char* kSampleHelp =
    R"(For tests only: every secret key follows from the seed, so these keys protect nothing.

Examples:
  pairlane sample --scheme min-sig-basic --count 1000 --invalid 0.01 > test.jsonl
  pairlane sample --scheme eth --shape fast-aggregate --signers 512 --count 8
  pairlane sample --curve bls12-381 --count 100)";

constexpr const char* kKeysHelp =
    R"(Files hold one hex key a line, or records with "pubkey" and optionally "proof", a proof
of possession, which is then checked. If any key is bad, none is added. Keys need such
proofs before they are aggregated on one message. A table is trusted input.

Examples:
  pairlane keys add validators.keys pubkeys.txt
  pairlane keys info validators.keys
  pairlane verify --keys validators.keys votes.jsonl)";

constexpr uint64_t kMostSigners = 1 << 17;

double to_fraction(Text text) {
  double fraction = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, fraction);
  if (error == std::errc() && stop == end && fraction >= 0 && fraction <= 1) return fraction;
  throw Expected("a fraction from 0 to 1, such as 0.01");
}

Scheme to_scheme(Text text) {
  if (const std::optional<Scheme> scheme = find_scheme(text)) return *scheme;
  throw Expected("one of " + records::scheme_names());
}

std::string to_dst(Text text) {
  if (!text.empty() && records::is_utf8(text)) return text;
  throw Expected("UTF-8 text that is not empty");
}

BlsShape to_shape(Text text) {
  if (text == "single") return BlsShape::kSingle;
  if (text == "fast-aggregate") return BlsShape::kFastAggregate;
  if (text == "aggregate") return BlsShape::kAggregate;
  throw Expected("one of single, fast-aggregate, aggregate");
}

Option add_scheme(CommandLine command, Text help) {
  return command.add_value("--scheme", "SCHEME", help, [&pins = command.options().pins](Text text) {
    pins.scheme = to_scheme(text);
  });
}

Option add_dst(CommandLine command, Text help) {
  return command.add_value("--dst", "TAG", help, [&pins = command.options().pins](Text text) {
    pins.dst = to_dst(text);
  });
}

Option add_table(CommandLine command, Text name, Text placeholder, Text help) {
  return command.add_value(name, placeholder, help, [&table = command.options().table](Text text) {
    table = to_path(text);
  });
}

}  // namespace

void add_verify_command(CommandLine program) {
  CommandLine verify =
      program.add_command("verify", "Judge BLS signatures", kVerifyHelp, run_verify);
  verify.add_files();
  add_scheme(verify, "Scheme of every record (default: its own, or min-pk-pop)");
  add_dst(verify, "Domain separation tag of every record");
  add_table(verify, "--keys", "TABLE", "Key table, for records that give indices");
  verify.add_flag("--each", verify.options().each, "Give every record its own pairing check");
  verify.add_json("One JSON result a line, in input order");
  verify.add_workers();
  verify.add_max_batch();
}

void add_sample_command(CommandLine program) {
  CommandLine sample = program.add_command("sample", "Write records for tests (never for real use)",
                                           kSampleHelp, run_sample);
  SampleOptions& chosen = sample.options().sample;
  uint64_t& count = sample.options().sample_count;
  sample
      .add_value("--count", "N", "How many records (required)",
                 [&count](Text text) { count = to_number(text, 1, kAnyNumber); })
      .require();
  sample.add_value("--seed", "N", "The same seed gives the same records (default: 1)",
                   [&chosen](Text text) { chosen.seed = to_number(text, 0, kAnyNumber); });
  const std::vector<Option> of_signatures = {
      add_scheme(sample, "Scheme of the signatures (default: min-pk-pop)"),
      add_dst(sample, "Domain separation tag, if not the scheme's own"),
      sample.add_value("--invalid", "FRACTION", "Share of records that do not verify",
                       [&chosen](Text text) { chosen.invalid_fraction = to_fraction(text); }),
      sample.add_value("--shape", "SHAPE", "single (default), fast-aggregate or aggregate",
                       [&chosen](Text text) { chosen.shape = to_shape(text); }),
      sample.add_value("--signers", "N", "Keys in each aggregate (default: 1)",
                       [&chosen](Text text) { chosen.signers = to_number(text, 1, kMostSigners); }),
      sample.add_flag("--same-message", chosen.same_message, "One message for all records"),
  };
  for (const Option of_pairs : add_curve_pin(sample, "Write pairs of points instead, for `pair`")) {
    for (const Option option : of_signatures) option.exclude(of_pairs);
  }
  sample.add_json("No effect: samples are always JSON Lines");
  sample.add_workers();
}

void add_keys_commands(CommandLine program) {
  const CommandLine keys =
      program.add_group("keys", "Validate public keys once, and store them", kKeysHelp);

  CommandLine add = keys.add_command("add", "Append keys to a table, creating it if need be",
                                     kKeysHelp, run_keys_add);
  add_table(add, "TABLE", " ", "The table's file").require();
  add.add_files();
  add_scheme(add, "Scheme of the keys (default: by the first key)");
  add.add_json("Print the result as JSON");
  add.add_workers();

  CommandLine info =
      keys.add_command("info", "Check a table and describe it", kKeysHelp, run_keys_info);
  add_table(info, "TABLE", " ", "The table's file").require();
  info.add_json("Print one JSON object");
}

}  // namespace pairlane::cli
