#include "horizontal/rns_plan.h"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace pairlane::horizontal {
namespace {

using enum Node::Kind;

// The coefficient of each product of two nodes, the lesser first.
using Polynomial = std::map<std::pair<NodeId, NodeId>, int64_t>;

void add_product(Polynomial& to, int64_t factor, const Form& a, const Form& b) {
  for (const auto& [x, j] : a) {
    for (const auto& [y, k] : b) {
      const std::pair<NodeId, NodeId> monomial = std::minmax(x, y);
      if ((to[monomial] += factor * j * k) == 0) to.erase(monomial);
    }
  }
}

int64_t content(const Form& form) {
  int64_t divisor = 0;
  for (const auto& [id, coefficient] : form) divisor = std::gcd(divisor, coefficient);
  return divisor;
}

Form divided(Form form, int64_t divisor) {
  for (auto& [id, coefficient] : form) coefficient /= divisor;
  return form;
}

class Planner {
 public:
  Planner(Recording& recording, const RnsBases& bases, RnsPlan& plan)
      : recording_(recording),
        graph_(recording.graph),
        bases_(bases),
        plan_(plan),
        one_(graph_.small_constant(1)) {}

  void run() {
    for (const auto& [place, node] : recording_.outputs)
      plan_.frame.add_output(place, stored(node).offset);
  }

 private:
  // A number in the frame.
  struct Value {
    Offset offset = 0;
    size_t level = 0;  // The first at which it can be used.
    double bound = 0;  // In multiples of p.
  };

  RnsPlan::Level& level(size_t index) {
    if (plan_.levels.size() <= index) plan_.levels.resize(index + 1);
    return plan_.levels[index];
  }

  // A sum of fresh reductions is small enough as it is. Any other is reduced, and where the weights
  // allow, its terms' own reductions are merged into that one.
  Value stored(NodeId id) {
    const Form form = graph_[id].form;
    if (graph_[id].kind != kSum || likely_bound(form) <= kStoredInP) {
      if (const Value value = value_of(form); value.bound <= kStoredInP) return value;
    }
    Polynomial merged;
    int64_t weight = 0;
    for (const auto& [term, coefficient] : form) {
      const Node& node = graph_[term];
      weight += std::abs(coefficient) * (node.kind == kReduce ? graph_[node.a].weight : 1);
      add_polynomial(merged, coefficient, term);
    }
    const std::vector<Factors> products = factored(merged);
    if (weight <= graph_.limits().wide && products.size() <= kMostProductsInSum)
      return reduction(products);
    return reduction({{form, {{one_, 1}}}});
  }

  [[nodiscard]] int64_t likely_bound(const Form& form) const {
    constexpr int64_t kFresh = kChannels + 2;
    int64_t bound = 0;
    for (const auto& [term, coefficient] : form) {
      bound += std::abs(coefficient) * (graph_[term].kind == kInput ? kStoredInP : kFresh);
    }
    return bound;
  }

  // Adds the polynomial whose reduction is factor times the node, which is no sum.
  void add_polynomial(Polynomial& to, int64_t factor, NodeId id) const {
    const Node& node = graph_[id];
    if (node.kind != kReduce) {
      add_product(to, factor, node.kind == kSettle ? graph_[node.a].form : node.form, {{one_, 1}});
      return;
    }
    for (const auto& [term, coefficient] : graph_[node.a].form) {
      const Node& product = graph_[term];
      add_product(to, factor * coefficient, graph_[product.a].form, graph_[product.b].form);
    }
  }

  using Factors = std::pair<Form, Form>;

  // Takes out the commonest factor, again and again.
  static std::vector<Factors> factored(Polynomial polynomial) {
    std::vector<Factors> products;
    while (!polynomial.empty()) {
      std::map<NodeId, Form> cofactors;
      for (const auto& [monomial, coefficient] : polynomial) {
        cofactors[monomial.first][monomial.second] = coefficient;
        cofactors[monomial.second][monomial.first] = coefficient;
      }
      const auto& [common, cofactor] = *std::ranges::max_element(
          cofactors, {}, [](const auto& entry) { return entry.second.size(); });
      for (const auto& [other, coefficient] : cofactor)
        polynomial.erase(std::minmax(common, other));
      products.emplace_back(Form{{common, 1}}, cofactor);
    }
    return products;
  }

  [[nodiscard]] bool is_constant(const Form& form) const {
    return form.size() == 1 && graph_[form.begin()->first].kind == kConstant;
  }

  // About how many combinations the form still needs.
  [[nodiscard]] size_t cost(const Form& form) const {
    if (values_.contains(form) || is_constant(form)) return 0;
    if (form.size() == 1) return form.begin()->second == 1 ? 0 : 1;
    const int64_t divisor = content(form);
    const auto scaled = [&](const auto& term) { return std::abs(term.second) != divisor; };
    const auto negative = [](const auto& term) { return term.second < 0; };
    return form.size() - 1 + std::ranges::count_if(form, scaled) +
           std::ranges::all_of(form, negative);
  }

  // Moves the sign and the common divisor to whichever factor is then cheaper to make.
  [[nodiscard]] Factors balanced(const Factors& factors) const {
    const int64_t divisor = content(factors.second);
    Factors best = factors;
    for (const int64_t moved : {divisor, -divisor, int64_t{-1}}) {
      Factors other = {{}, divided(factors.second, moved)};
      add_to(other.first, moved, factors.first);
      if (cost(other.first) + cost(other.second) < cost(best.first) + cost(best.second))
        best = other;
    }
    return best;
  }

  Value reduction(const std::vector<Factors>& factors) {
    if (factors.size() > kMostProductsInSum) throw std::length_error("a sum has too many products");
    std::vector<RnsPlan::Product> products;
    size_t first_level = 0;
    double size = 0;
    for (const Factors& pair : factors) {
      const auto [first, second] = balanced(pair);
      const Value a = value_of(first);
      const Value b = value_of(second);
      products.push_back({a.offset, b.offset});
      first_level = std::max({first_level, a.level, b.level});
      size += a.bound * b.bound;
    }
    const Value result = {plan_.frame.allocate(RnsPlan::kReductionBytes), first_level + 1,
                          size / bases_.headroom + static_cast<double>(bases_.channels + 1)};
    if (result.bound > kStoredInP) throw std::logic_error("a lazy sum is too large");
    RnsPlan::Level& in = level(first_level);
    in.reductions.push_back({result.offset, static_cast<uint32_t>(products.size())});
    in.products.insert(in.products.end(), products.begin(), products.end());
    return result;
  }

  Value value_of(const Form& form) {
    if (const auto found = values_.find(form); found != values_.end()) return found->second;
    const Value value = new_value(form);
    return values_[form] = value;
  }

  Value new_value(const Form& form) {
    if (form.empty()) return {plan_.frame.add_number({})};
    const auto [id, coefficient] = *form.begin();
    if (is_constant(form)) {
      return {plan_.frame.add_constant(graph_[graph_.sum(coefficient, id, 0, id)].value), 0, 1};
    }
    if (form.size() > 1 || coefficient != 1) return combination(form);
    if (graph_[id].kind == kInput) {
      return {plan_.frame.add_input(recording_.inputs.at(id)), 0, kStoredInP};
    }
    Polynomial polynomial;
    add_polynomial(polynomial, 1, id);
    return reduction(factored(polynomial));
  }

  // The positive terms less the negative ones; or where all are positive, one half plus the other.
  Value combination(const Form& form) {
    const int64_t scale = content(form);
    const bool subtracts =
        std::ranges::any_of(form, [](const auto& term) { return term.second < 0; });
    Form first;
    Form second;
    for (const auto& [id, coefficient] : divided(form, scale)) {
      const bool in_first = subtracts ? coefficient > 0 : first.size() <= second.size();
      (in_first ? first : second)[id] = std::abs(coefficient);
    }
    const Value a = value_of(first);
    const Value b = value_of(second);
    const Value result = {plan_.frame.allocate(sizeof(Slot)), std::max(a.level, b.level),
                          static_cast<double>(scale) * (a.bound + b.bound)};
    assert(scale <= graph_.limits().wide);
    const Offset added = subtracts ? twice_moduli() : b.offset;
    const Offset subtracted = subtracts ? b.offset : value_of({}).offset;
    const auto factor = static_cast<uint64_t>(scale);
    level(result.level)
        .combinations.push_back({result.offset, a.offset, added, subtracted, factor, 4 * factor});
    return result;
  }

  Offset twice_moduli() {
    if (!twice_moduli_) twice_moduli_ = plan_.frame.add_number(bases_.twice_moduli);
    return *twice_moduli_;
  }

  const Recording& recording_;
  Graph& graph_;
  const RnsBases& bases_;
  RnsPlan& plan_;
  NodeId one_;
  std::map<Form, Value> values_;
  std::optional<Offset> twice_moduli_;
};

}  // namespace

RnsPlan plan_rns(Recording recording, const Machine& machine, const RnsBases& bases) {
  RnsPlan plan = {FrameLayout(machine, bases.p, sizeof(Slot))};
  Planner(recording, bases, plan).run();
  return plan;
}

}  // namespace pairlane::horizontal
