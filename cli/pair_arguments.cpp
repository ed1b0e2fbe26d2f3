// The options of `pair` and `curve`.
#include "cli/command_line.h"
#include "curves/limits.h"
#include "curves/search.h"

namespace pairlane::cli {
namespace {

constexpr const char* kPairHelp = R"(A record:
  {"id":1,"curve":"bn254","g1":[X,Y],"g2":[[X0,X1],[Y0,Y1]]}
Coordinates are hex strings, and null is infinity. On bls12-381 a point may also be
compressed hex. --json prints each pairing's twelve coefficients.
On the eta curves, which are broken for security, g2 is [X,Y] too, and a pairing has four
or six coefficients.

Examples:
  pairlane sample --curve bn254 --count 3 | pairlane pair --json
  pairlane pair --curve bls12-381 --trusted --json pairs.jsonl
  pairlane pair --curve eta2-1223 --multiplier comb --mode horizontal pairs.jsonl
  pairlane pair --curve-file mine.json --exact --json pairs.jsonl)";

constexpr const char* kCurveHelp =
    R"(Security levels are published estimates. Most of these curves are weaker today than
their papers claim, and the eta curves are broken.

Examples:
  pairlane curve list
  pairlane curve show bn254n
  pairlane curve search --bits 254
  pairlane curve derive --u '2^110+2^36+1' > mine.json
  pairlane curve show --curve-file mine.json)";

constexpr const char* kDeriveHelp =
    R"help(Chooses b, the tower, the twist and the generators, and checks them all. An odd u gives
a friendly curve of Pereira et al. p and r must be prime, and p have 128 to 638 bits.

Examples:
  pairlane curve derive --u '-(2^62+2^55+1)'
  pairlane curve derive --u 0x44e992b44a6909f1 --name mine > mine.json
  pairlane sample --curve-file mine.json --count 3 | pairlane pair --curve-file mine.json)help";

constexpr const char* kSearchHelp =
    R"(Tries every odd u, weight by weight, and lists each weight's curves with the lightest
Miller loop first. With neither --max-weight nor --count it ends after weight 4, or after
the first that has a curve. Each weight takes some tens of times as long as the last.

Examples:
  pairlane curve search --bits 254
  pairlane curve search --bits 384 --count 1 --json > mine.json

Exit status: 0 if a curve was found, 1 if there is none.)";

PairingCurve to_curve(Text text) {
  if (const PairingCurve curve = PairingCurve::find(text); curve != nullptr) return curve;
  throw Expected("one of " + records::curve_names());
}

Coordinates to_coordinates(Text text) {
  if (text == "auto") return Coordinates::kAuto;
  if (text == "projective") return Coordinates::kProjective;
  if (text == "jacobian") return Coordinates::kJacobian;
  if (text == "affine") return Coordinates::kAffine;
  throw Expected("one of auto, projective, jacobian, affine");
}

Multiplier to_multiplier(Text text) {
  if (text == "auto") return Multiplier::kAuto;
  if (text == "comb") return Multiplier::kComb;
  if (text == "clmul") return Multiplier::kClmul;
  throw Expected("one of auto, comb, clmul");
}

Option add_curve(CommandLine command, Text name, Text placeholder, Text help) {
  return command.add_value(
      name, placeholder, help,
      [&pins = command.options().pair_pins](Text text) { pins.curve = to_curve(text); });
}

Option add_curve_file(CommandLine command, Text help) {
  return command.add_value(
      "--curve-file", "FILE", help,
      [&file = command.options().curve_file](Text text) { file = to_path(text); });
}

void add_curve_derive(CommandLine curve) {
  CommandLine derive = curve.add_command("derive", "Print the curve file of a BN parameter",
                                         kDeriveHelp, run_curve_derive);
  CurveOptions& chosen = derive.options().curve;
  derive
      .add_value("--u", "U", "In decimal, in hex with 0x, or as a sum of powers (required)",
                 [&chosen](Text text) { chosen.u = text; })
      .require();
  derive.add_value("--name", "NAME", "What records call the curve (default: made from u)",
                   [&chosen](Text text) { chosen.name = text; });
  derive.add_json("Print the file on one line, with the fields that `show` adds");
}

void add_curve_search(CommandLine curve) {
  CommandLine search = curve.add_command("search", "Find friendly BN curves with a sparse u",
                                         kSearchHelp, run_curve_search);
  CurveOptions& chosen = search.options().curve;
  search
      .add_value("--bits", "N", "The length of p (required)",
                 [&chosen](Text text) {
                   chosen.bits =
                       static_cast<int>(to_number(text, curves::kMinBits, curves::kMaxBits));
                 })
      .require();
  search.add_value(
      "--max-weight", "N", "Most terms in u's non-adjacent form",
      [&chosen](Text text) { chosen.max_weight = to_number(text, 1, curves::kMaxSearchWeight); });
  search.add_value("--count", "N", "Stop after this many curves",
                   [&chosen](Text text) { chosen.count = to_number(text, 1, kAnyNumber); });
  search.add_json("One curve file a line");
  search.add_threads();
}

}  // namespace

std::vector<Option> add_curve_pin(CommandLine command, Text help) {
  const Option built_in = add_curve(command, "--curve", "CURVE", help);
  const Option file = add_curve_file(command, "The same, from a curve file");
  file.exclude(built_in);
  return {built_in, file};
}

void add_pair_command(CommandLine program) {
  CommandLine pair = program.add_command("pair", "Compute pairings", kPairHelp, run_pair);
  pair.add_files();
  add_curve_pin(pair, "Curve of every record (see `curve list`)");
  PairOptions& chosen = pair.options().pairing;
  pair.add_flag("--exact", chosen.exact, "Raise to exactly (p^12 - 1)/r, not to a multiple");
  pair.add_value("--coordinates", "SYSTEM", "auto (default), projective, jacobian or affine",
                 [&chosen](Text text) { chosen.coordinates = to_coordinates(text); });
  pair.add_value("--multiplier", "METHOD", "On eta curves: auto (default), comb or clmul",
                 [&chosen](Text text) { chosen.multiplier = to_multiplier(text); });
  pair.add_flag("--trusted", chosen.trusted, "Skip the subgroup checks");
  pair.add_json("One JSON result a line, in input order, with the values");
  pair.add_workers();
  pair.add_max_batch();
}

void add_curve_commands(CommandLine program) {
  const CommandLine curve =
      program.add_group("curve", "List, show, derive and search for curves", kCurveHelp);

  CommandLine list = curve.add_command("list", "List the built-in curves and their security",
                                       kCurveHelp, run_curve_list);
  list.add_json("One JSON object a curve");

  CommandLine show =
      curve.add_command("show", "Show a curve's parameters", kCurveHelp, run_curve_show);
  const Option built_in = add_curve(show, "CURVE", " ", "A built-in curve");
  add_curve_file(show, "Verify and show this curve instead").exclude(built_in);
  show.add_json("Print one JSON object");

  add_curve_derive(curve);
  add_curve_search(curve);
}

}  // namespace pairlane::cli
