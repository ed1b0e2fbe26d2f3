// `verify`.
#include "cli/commands.h"
#include "cli/judge.h"
#include "cli/pins.h"

namespace pairlane::cli {
namespace {

constexpr const char* kVerifyHelp =
    R"(Files are JSON Lines, a JSON array or object, a beacon API's answer, or CSV/TSV. A record:
  {"id":1,"scheme":"min-pk-pop","pubkey":"0x...","message":"0x...","signature":"0x..."}
An aggregate has "pubkeys", and "message" or "messages". With --keys, "key" and "keys"
give indices in their place. By default a record is a min-pk-pop signature, as Ethereum's
attestations are, a deposit or a change of withdrawal credentials. Any other needs --scheme;
"any" lets each record choose. `pairlane info` lists the schemes.

Examples:
  pairlane verify examples/signatures.jsonl
  pairlane verify --scheme min-sig-basic --json votes.csv > results.jsonl
  pairlane verify --scheme min-pk-pop --keys validators.keys attestations.jsonl
  pairlane verify --network mainnet --withdrawal-address 0x... deposit_data.json
  pairlane verify --chain info.json beacons.jsonl
  pairlane verify --vk verification_key.json --public public.json proof.json
  pairlane verify --vk verification_key.json calldata.txt
  pairlane verify --scheme kzg-blob blob_sidecars.json
  pairlane verify --scheme kzg-cells data_column_sidecars.json

Exit status: 0 if all records are valid, 1 if some are invalid or malformed or one validator
has two destinations, 2 if the run could not judge everything or a file was empty.)";

ExitStatus run_verify(const Options& options) {
  require_curve(*options.kernel, bls12_381());
  return judge<records::Verifying>(options, "valid");
}

}  // namespace

void add_verify_command(CommandLine program) {
  CommandLine verify = program.add_command(
      "verify", "Judge signatures, deposits, beacons, proofs and blobs", kVerifyHelp, run_verify);
  verify.add_files();
  add_verdict_options(verify);
  verify.add_json("One JSON result a line, in input order");
  verify.add_workers();
  verify.add_max_batch();
}

}  // namespace pairlane::cli
