// Batches of calls of EIP-196, EIP-197 and EIP-2537, written here and then spoiled, against a
// second reading of their bytes on GMP's integers. The target `kzg` has the point evaluation.
#include "schemes/precompiles/call.h"
#include "tests/engine/reference_maps.h"
#include "tests/fuzz/point_format.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/verifiers.h"

namespace pairlane::fuzz {
namespace {

constexpr size_t kWordBytes = 32;

struct KnownCall {
  Bytes input;
  PrecompileResult result;
  bool output_is_known = true;
};

void append(Bytes& bytes, ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

class CallWriter {
 public:
  explicit CallWriter(Choices& choices) : choices_(choices) {}

  KnownCall write(Precompile precompile) {
    switch (precompile) {
      case Precompile::kBn254Add:
        return addition(bn_g1_);
      case Precompile::kBn254Mul:
        return product(bn_g1_);
      case Precompile::kBn254Pairing:
        return pairing(bn_g1_, bn_g2_);
      case Precompile::kBls12G1Add:
        return addition(bls_g1_);
      case Precompile::kBls12G1Msm:
        return product(bls_g1_);
      case Precompile::kBls12G2Add:
        return addition(bls_g2_);
      case Precompile::kBls12G2Msm:
        return product(bls_g2_);
      case Precompile::kBls12Pairing:
        return pairing(bls_g1_, bls_g2_);
      case Precompile::kBls12MapFpToG1:
        return map(bls_g1_);
      default:
        return map(bls_g2_);
    }
  }

 private:
  static bool is_bn(const auto& format) { return format.curve().family == CurveFamily::kBn; }

  template <size_t Degree>
  static std::optional<Outcome> fault_in(const PointFormat<Degree>& format, ByteView bytes,
                                         size_t position, SubgroupCheck subgroup = {}) {
    const PointFault fault = format.fault_of(copy_of(bytes.first(format.size())), subgroup);
    if (fault == PointFault::kNone) return std::nullopt;
    return Outcome{reason_for(fault, Degree == 1 ? Reason::kG1BadLength : Reason::kG2BadLength),
                   position};
  }

  Bytes choose_point(auto& format) {
    const size_t kind = choices_.byte();
    return kind >= 0xd0 ? format.choose(choices_)
                        : format.multiple(static_cast<int>(kind + 5) % 9 - 4);
  }

  void spoil_length(Bytes& input) {
    const size_t harm = choices_.below(32);
    if (harm == 29) input.resize(choices_.number(2) % (input.size() + 1));
    if (harm == 30) input.resize(input.size() + choices_.byte());
    if (harm == 31) append(input, choices_.bytes(choices_.byte()));
  }

  template <size_t Degree>
  KnownCall addition(PointFormat<Degree>& format) {
    Bytes input = choose_point(format);
    append(input, choose_point(format));
    spoil_length(input);

    Bytes fitted = input;
    if (is_bn(format)) fitted.resize(2 * format.size());
    if (fitted.size() != 2 * format.size()) return {input, {{Reason::kInputBadLength}}};
    Point<Degree> sum;
    for (size_t i = 0; i < 2; ++i) {
      const ByteView bytes = ByteView(fitted).subspan(i * format.size());
      if (const auto fault = fault_in(format, bytes, i, {.skip = true})) return {input, {*fault}};
      sum = PointSource<Degree>::of(format.curve()).add(sum, format.read(bytes));
    }
    return {input, {{Reason::kValid}, format.written(sum)}};
  }

  Bytes choose_terms(auto& format) {
    static const Integer kLimit = to_integer(mpz_class(1) << 8 * kWordBytes);
    const size_t count = is_bn(format) ? 1 : choices_.below(5);
    Bytes terms;
    for (size_t i = 0; i < count; ++i) {
      append(terms, choose_point(format));
      const mpz_class shift = choices_.flag() ? to_mpz(format.curve().r) : 0;
      append_big_endian(terms, (choose_below(choices_, kLimit) + shift) % to_mpz(kLimit),
                        kWordBytes);
    }
    // Once in a batch, enough for buckets or for a screen.
    const size_t kind = choices_.byte();
    if (kind < 0xf8 || count == 0 || std::exchange(has_long_call_, true)) return terms;
    Bytes input;
    for (size_t i = 0; i < (kind == 0xff ? kFewestToScreen : 50); i += count) append(input, terms);
    return input;
  }

  template <size_t Degree>
  KnownCall product(PointFormat<Degree>& format) {
    Bytes input = choose_terms(format);
    spoil_length(input);

    const size_t term_bytes = format.size() + kWordBytes;
    Bytes fitted = input;
    if (is_bn(format)) fitted.resize(term_bytes);
    if (fitted.empty() || fitted.size() % term_bytes != 0)
      return {input, {{Reason::kInputBadLength}}};
    std::map<Bytes, mpz_class> scalars;  // By point.
    for (size_t i = 0; i < fitted.size() / term_bytes; ++i) {
      const ByteView term = ByteView(fitted).subspan(i * term_bytes, term_bytes);
      const auto [entry, is_new] = scalars.try_emplace(copy_of(term.first(format.size())));
      if (const auto fault = is_new ? fault_in(format, term, i) : std::nullopt)
        return {input, {*fault}};
      entry->second += from_big_endian(term.last(kWordBytes));
    }
    const auto& source = PointSource<Degree>::of(format.curve());
    Point<Degree> sum;
    mpz_class sum_of_logs = 0;
    for (const auto& [bytes, scalar] : scalars) {
      const Point<Degree> point = format.read(bytes);
      if (const std::optional<int> log = format.log_of(point)) {
        sum_of_logs += *log * scalar;
      } else {
        sum = source.add(sum, source.multiply(point, scalar));
      }
    }
    return {input,
            {{Reason::kValid}, format.written(source.add(sum, source.multiple(sum_of_logs)))}};
  }

  // Mutated bytes can give a point of bn254 whose logarithm nobody knows.
  static KnownCall read_pairs(const PointFormat<1>& g1, const PointFormat<2>& g2,
                              const Bytes& input) {
    const size_t pair_bytes = g1.size() + g2.size();
    if (input.size() % pair_bytes != 0 || (input.empty() && !is_bn(g1))) {
      return {input, {{Reason::kInputBadLength}}};
    }
    int64_t log = 0;
    bool is_known = true;
    for (size_t i = 0; i < input.size() / pair_bytes; ++i) {
      const ByteView first = ByteView(input).subspan(i * pair_bytes);
      const ByteView second = first.subspan(g1.size());
      if (const auto fault = fault_in(g1, first, i)) return {input, {*fault}};
      if (const auto fault = fault_in(g2, second, i)) return {input, {*fault}};
      const std::optional<int> a = g1.log_of(g1.read(first));
      const std::optional<int> b = g2.log_of(g2.read(second));
      is_known = is_known && a && b;
      log += int64_t{a.value_or(0)} * b.value_or(0);
    }
    Bytes output;
    append_big_endian(output, log == 0 ? 1 : 0, kWordBytes);
    return {input, {{Reason::kValid}, output}, is_known};
  }

  // Pairs may be followed by one that cancels them, or nearly.
  KnownCall pairing(PointFormat<1>& g1, PointFormat<2>& g2) {
    Bytes input;
    for (size_t left = choices_.below(4); left > 0; --left) {
      append(input, choose_point(g1));
      append(input, choose_point(g2));
    }
    for (size_t left = choices_.below(3); left > 0; --left) {
      const int a = choices_.between(1, 5);
      const int b = choices_.between(1, 5);
      const int error = choices_.one_of({0, 0, 1, -1});
      for (const Bytes& point :
           {g1.multiple(a), g2.multiple(b), g1.multiple(error - a * b), g2.multiple(1)}) {
        append(input, point);
      }
    }
    spoil_length(input);
    return read_pairs(g1, g2, input);
  }

  // The target `maps` holds the clearing of the cofactor to GMP, which takes long.
  template <size_t Degree>
  KnownCall map(const PointFormat<Degree>& format) {
    const Curve& curve = format.curve();
    const size_t width = kEip2537Layout.residue_bytes;
    Bytes input;
    for (size_t i = 0; i < Degree; ++i) {
      const size_t harm = choices_.below(16);
      mpz_class number = choose_residue(choices_, curve);
      if (harm == 14) number += to_mpz(curve.p);
      if (harm == 15) number += mpz_class(1) << (8 * width - 1 - choices_.byte());
      append_big_endian(input, number, width);
    }
    spoil_length(input);

    if (input.size() != Degree * width) return {input, {{Reason::kInputBadLength}}};
    Residues<Degree> u;
    for (size_t i = 0; i < Degree; ++i) {
      const mpz_class number = from_big_endian(ByteView(input).subspan(i * width, width));
      if (number >= to_mpz(curve.p)) return {input, {{Reason::kResidueOutOfRange, i}}};
      u[i] = to_integer(number);
    }
    const NativePoint<Degree> point = reference::sswu<Degree>(reference::from_residues(curve, u));
    const auto cleared =
        backend_for(*find_kernel("scalar"), curve).run(op::ClearCofactor<Degree>{}, {&point, 1});
    return {input, {{Reason::kValid}, format.written(cleared[0].plain())}};
  }

  Choices& choices_;
  PointFormat<1> bn_g1_ = {bn254(), kEip197Layout};
  PointFormat<2> bn_g2_ = {bn254(), kEip197Layout};
  PointFormat<1> bls_g1_ = {bls12_381(), kEip2537Layout};
  PointFormat<2> bls_g2_ = {bls12_381(), kEip2537Layout};
  bool has_long_call_ = false;
};

}  // namespace

void fuzz_precompiles(ByteView input) {
  constexpr size_t kMostCalls = 10;
  static const std::vector<const Kernel*> kKernels = native_kernels();
  Choices choices(input);
  const Kernel& kernel = *choices.among(kKernels);
  if (!offers(kernel, bn254()) || !offers(kernel, bls12_381())) return;
  Verifier verifier = repeatable_verifier(kernel, /*each=*/choices.below(4) == 3);

  CallWriter writer(choices);
  std::vector<KnownCall> known;
  known.reserve(kMostCalls);
  std::vector<PrecompileCall> calls;
  while (!choices.ended() && calls.size() < kMostCalls) {
    // Only calls of one precompile share a register.
    auto precompile = static_cast<Precompile>(choices.below(kPrecompileCount + 5));
    if (static_cast<size_t>(precompile) >= kPrecompileCount ||
        precompile == Precompile::kPointEvaluation) {
      precompile = calls.empty() ? Precompile::kBls12Pairing : calls.back().precompile;
    }
    calls.push_back({precompile, known.emplace_back(writer.write(precompile)).input});
  }

  const std::vector<PrecompileResult> results = call_precompiles(verifier, calls);
  require(results.size() == calls.size(), "each call has a result");
  for (size_t i = 0; i < calls.size(); ++i) {
    require(results[i].outcome == known[i].result.outcome,
            "a call fails for its first fault, and no other");
    require(results[i].output == known[i].result.output || !known[i].output_is_known,
            "a call's output agrees with GMP");
  }
}

}  // namespace pairlane::fuzz
