// The text that closes each --help.
#pragma once

namespace pairlane::cli {

inline constexpr const char* kProgramHelp = R"(Examples:
  pairlane verify examples/signatures.jsonl
  pairlane sample --count 1000 --invalid 0.01 | pairlane verify
  pairlane verify --help

Exit status: 0 if there was a record and all were valid, 1 if some were invalid or
malformed, 2 if the run could not judge everything.

pairlane is unaudited. It runs in variable time, so give it public inputs only.)";

inline constexpr const char* kVerifyHelp =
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

inline constexpr const char* kPairHelp = R"(A record:
  {"id":1,"curve":"bn254","g1":[X,Y],"g2":[[X0,X1],[Y0,Y1]]}
Coordinates are hex strings, and null is infinity. On bls12-381 a point may also be
compressed hex. --json prints each pairing's twelve coefficients.

Examples:
  pairlane sample --curve bn254 --count 3 | pairlane pair --json
  pairlane pair --curve bls12-381 --trusted --json pairs.jsonl
  pairlane pair --curve-file mine.json --exact --json pairs.jsonl)";

inline constexpr const char* kSampleHelp =
    R"(For tests only: every secret key follows from the seed, so these keys protect nothing.

Examples:
  pairlane sample --scheme min-sig-basic --count 1000 --invalid 0.01 > test.jsonl
  pairlane sample --scheme eth --shape fast-aggregate --signers 512 --count 8
  pairlane sample --curve bls12-381 --count 100)";

inline constexpr const char* kCurveHelp =
    R"(Security levels are published estimates. Most of these curves are weaker today than
their papers claim.

Examples:
  pairlane curve list
  pairlane curve show bn254n
  pairlane curve search --bits 254
  pairlane curve derive --u '2^110+2^36+1' > mine.json
  pairlane curve show --curve-file mine.json)";

inline constexpr const char* kDeriveHelp =
    R"help(Chooses b, the tower, the twist and the generators, and checks them all. An odd u gives
a friendly curve of Pereira et al. p and r must be prime, and p have 128 to 638 bits.

Examples:
  pairlane curve derive --u '-(2^62+2^55+1)'
  pairlane curve derive --u 0x44e992b44a6909f1 --name mine > mine.json
  pairlane sample --curve-file mine.json --count 3 | pairlane pair --curve-file mine.json)help";

inline constexpr const char* kSearchHelp =
    R"(Tries every odd u, weight by weight, and lists each weight's curves with the lightest
Miller loop first. With neither --max-weight nor --count it ends after weight 4, or after
the first that has a curve. Each weight takes some tens of times as long as the last.

Examples:
  pairlane curve search --bits 254
  pairlane curve search --bits 384 --count 1 --json > mine.json

Exit status: 0 if a curve was found, 1 if there is none.)";

inline constexpr const char* kInfoHelp = R"(Examples:
  pairlane info
  pairlane info --json)";

inline constexpr const char* kKeysHelp =
    R"(Files hold one hex key a line, or records with "pubkey" and optionally "proof", a proof
of possession, which is then checked. If any key is bad, none is added. Keys need such
proofs before they are aggregated on one message. A table is trusted input.

Examples:
  pairlane keys add validators.keys pubkeys.txt
  pairlane keys info validators.keys
  pairlane verify --keys validators.keys votes.jsonl)";

}  // namespace pairlane::cli
