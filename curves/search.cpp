#include "curves/search.h"

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "curves/bn.h"
#include "curves/derive.h"
#include "curves/limits.h"

namespace pairlane::curves {
namespace {

constexpr size_t kCandidatesPerBlock = 1 << 13;
constexpr size_t kCandidatesPerSlice = 1 << 7;

// The least m > 0 for which p(sign m) has more than `bits` bits. p grows with m.
mpz_class first_beyond(int bits, int sign) {
  mpz_class within = 0;
  for (int i = bits / 4; i >= 0; --i) {
    const mpz_class larger = within + (mpz_class(1) << i);
    if (bit_length(bn_modulus<mpz_class>(sign * larger)) <= bits) within = larger;
  }
  return within + 1;
}

// The odd u of one sign and NAF weight for which p has a given length. Only odd u give p = 3 mod 4.
class Candidates {
 public:
  Candidates(int bits, int weight, int sign)
      : least_(sign > 0 ? first_beyond(bits - 1, sign) : 1 - first_beyond(bits, sign)),
        most_(sign > 0 ? mpz_class(first_beyond(bits, sign) - 1) : -first_beyond(bits - 1, sign)),
        all_{.prefix = 0, .top = bits / 4, .terms = weight} {}

  [[nodiscard]] uint64_t count() const { return count(all_); }
  void for_each(const std::function<void(const mpz_class&)>& visit) const { walk(all_, visit); }

 private:
  // The numbers that add `terms` more terms to the prefix: one of them 1 or -1, no two of them
  // adjacent, and none above 2^top.
  struct Subtree {
    mpz_class prefix;
    int top;
    int terms;

    // They all lie within this distance of the prefix.
    [[nodiscard]] mpz_class reach() const {
      return terms == 0 ? mpz_class(0) : mpz_class(2) << top;
    }
  };

  [[nodiscard]] bool inside(const Subtree& tree) const {
    return tree.prefix - tree.reach() >= least_ && tree.prefix + tree.reach() <= most_;
  }

  // Calls `visit` for each choice of the next term that may still lead into the range.
  void for_each_branch(const Subtree& tree, const auto& visit) const {
    const int highest = tree.terms == 1 ? 0 : tree.top;
    for (int exponent = 2 * (tree.terms - 1); exponent <= highest; ++exponent) {
      for (const int sign : {1, -1}) {
        const Subtree branch = {tree.prefix + (mpz_class(sign) << exponent), exponent - 2,
                                tree.terms - 1};
        const mpz_class reach = branch.reach();
        if (branch.prefix + reach >= least_ && branch.prefix - reach <= most_) visit(branch);
      }
    }
  }

  [[nodiscard]] uint64_t count(const Subtree& tree) const {
    if (tree.terms == 0) return 1;
    if (inside(tree)) {
      // Each term has two signs, and all but the last a place from 2 to top.
      mpz_class places;
      mpz_bin_uiui(places.get_mpz_t(), tree.top - tree.terms + 1, tree.terms - 1);
      return places.get_ui() << tree.terms;
    }
    uint64_t total = 0;
    for_each_branch(tree, [&](const Subtree& branch) { total += count(branch); });
    return total;
  }

  void walk(const Subtree& tree, const std::function<void(const mpz_class&)>& visit) const {
    if (tree.terms == 0) {
      visit(tree.prefix);
    } else {
      for_each_branch(tree, [&](const Subtree& branch) { walk(branch, visit); });
    }
  }

  mpz_class least_;
  mpz_class most_;
  Subtree all_;
};

// Every prime factor of p(u) or r(u) is 1 mod 6, since each is a norm from Q(sqrt(-3)).
std::vector<int64_t> sieving_primes() {
  constexpr int64_t kLimit = 1 << 12;  // The polynomials of a residue then fit 64 bits.
  std::vector<int64_t> primes;
  for (int64_t q = 7; q < kLimit; q += 6) {
    if (is_prime(q)) primes.push_back(q);
  }
  return primes;
}

class Search {
 public:
  Search(uint64_t candidates, const SearchOptions& options)
      : options_(options), progress_{.candidates = candidates} {}

  void add(const mpz_class& u) {
    block_.push_back(u);
    if (block_.size() == kCandidatesPerBlock) try_block();
  }

  std::vector<CurveDefinition> finish() && {
    try_block();
    std::ranges::sort(found_, {}, [](const CurveDefinition& curve) {
      return std::tuple(loop_naf_weight(curve), curve.b, curve.u_magnitude, curve.u_negative);
    });
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool gives_primes(const mpz_class& u) const {
    for (const int64_t q : sieve_) {
      const auto residue = static_cast<int64_t>(mpz_fdiv_ui(u.get_mpz_t(), q));
      if (bn_modulus(residue) % q == 0 || bn_order(residue) % q == 0) return false;
    }
    return is_prime(bn_modulus(u)) && is_prime(bn_order(u));
  }

  void try_block() {
    std::vector<std::vector<CurveDefinition>> by_slice(kCandidatesPerBlock / kCandidatesPerSlice);
    const auto try_slice = [&](size_t first, size_t count) {
      for (const mpz_class& u : std::span(block_).subspan(first, count)) {
        if (!gives_primes(u)) continue;
        if (std::optional<CurveDefinition> curve = derive_friendly(u)) {
          by_slice[first / kCandidatesPerSlice].push_back(std::move(*curve));
        }
      }
    };
    for_each_slice(options_.parallel_for, block_.size(), kCandidatesPerSlice, try_slice);

    for (const auto& curves : by_slice) found_.insert(found_.end(), curves.begin(), curves.end());
    progress_.tried += block_.size();
    progress_.found = found_.size();
    block_.clear();
    if (options_.on_progress) options_.on_progress(progress_);
  }

  const SearchOptions& options_;
  const std::vector<int64_t> sieve_ = sieving_primes();
  SearchProgress progress_;
  std::vector<mpz_class> block_;
  std::vector<CurveDefinition> found_;
};

}  // namespace

std::vector<CurveDefinition> search(int bits, int weight, const SearchOptions& options) {
  if (bits < kMinBits || bits > kMaxBits || weight < 1 || weight > kMaxSearchWeight) {
    throw std::invalid_argument("the size or the weight of a search is out of range");
  }
  const Candidates positive(bits, weight, 1);
  const Candidates negative(bits, weight, -1);
  Search state(positive.count() + negative.count(), options);
  const auto add = [&](const mpz_class& u) { state.add(u); };
  positive.for_each(add);
  negative.for_each(add);
  return std::move(state).finish();
}

}  // namespace pairlane::curves
