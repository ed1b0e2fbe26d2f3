// `call`.
#include "cli/commands.h"
#include "cli/judge.h"

namespace pairlane::cli {
namespace {

constexpr const char* kCallHelp = R"(A record:
  {"id":1,"precompile":"bls12-g1-msm","input":"0x..."}
With --precompile, a line may also be the input alone. A record with "expected", as in the
test files of geth, or "result", as in those of Besu, is invalid if the output is another.
The precompiles are:
  bn254-add, bn254-mul, bn254-pairing, point-evaluation, bls12-g1-add, bls12-g1-msm,
  bls12-g2-add, bls12-g2-msm, bls12-pairing, bls12-map-fp-to-g1, bls12-map-fp2-to-g2

Examples:
  pairlane call --json examples/calls.jsonl
  pairlane call --precompile bls12-g1-add blsG1Add.json
  echo 0x | pairlane call --precompile bn254-add

Exit status: 0 if every call succeeded, as a pairing check does that returns 0; 1 if some
failed; 2 if the run could not make every call or a file was empty.)";

ExitStatus run_call(const Options& options) {
  return judge<records::Calling>(options, "succeeded");
}

}  // namespace

void add_call_command(CommandLine program) {
  CommandLine call =
      program.add_command("call", "Run Ethereum's elliptic-curve precompiles", kCallHelp, run_call);
  call.add_files();
  call.add_value("--precompile", "NAME", "Precompile of every record",
                 [&pins = call.options().call_pins](Text text) {
                   pins.precompile = find_precompile(text);
                   if (!pins.precompile) throw Expected("one of " + precompile_names());
                 });
  call.add_flag("--each", call.options().dispatcher.each,
                "Check every call by itself, with no randomness");
  call.add_json("One JSON result a line, in input order");
  call.add_workers();
  call.add_max_batch();
}

}  // namespace pairlane::cli
