#include "engine/horizontal/graph.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/numbers/big_integer.h"

namespace pairlane::horizontal {
namespace {

using enum Node::Kind;

constexpr int64_t kLargestSmallConstant = 8;

Integer residue(const mpz_class& value, const Integer& p) {
  return to_integer(modulo(value, to_mpz(p)));
}

// j a + k b.
Form combined(int64_t j, const Form& a, int64_t k, const Form& b) {
  Form sum;
  sum.reserve(a.size() + b.size());
  for (auto x = a.begin(), y = b.begin(); x != a.end() || y != b.end();) {
    const NodeId id = y == b.end() || (x != a.end() && x->first < y->first) ? x->first : y->first;
    int64_t coefficient = 0;
    if (x != a.end() && x->first == id) coefficient += j * x++->second;
    if (y != b.end() && y->first == id) coefficient += k * y++->second;
    if (coefficient != 0) sum.emplace_back(id, coefficient);
  }
  return sum;
}

}  // namespace

NodeId Graph::add(Node node) {
  const auto id = static_cast<NodeId>(nodes_.size());
  const bool zero = node.kind == kConstant && node.value == Integer{};
  if (node.kind != kSum && !zero) node.form = {{id, 1}};
  sums_.emplace(node.form, id);
  nodes_.push_back(std::move(node));
  return id;
}

NodeId Graph::input() { return add({.kind = kInput}); }

NodeId Graph::constant(const Integer& value) {
  if (const auto found = constants_.find(value); found != constants_.end()) return found->second;
  return constants_[value] = add({.kind = kConstant, .value = value});
}

NodeId Graph::small_constant(int64_t value) { return constant(residue(value, p_)); }

NodeId Graph::scaled_constant(NodeId id, int64_t numerator, int64_t denominator) {
  mpz_class inverse = denominator;
  mpz_invert(inverse.get_mpz_t(), inverse.get_mpz_t(), to_mpz(p_).get_mpz_t());
  return constant(residue(to_mpz(nodes_[id].value) * numerator * inverse, p_));
}

std::optional<int64_t> Graph::as_small(NodeId id) const {
  if (!is_constant(id)) return std::nullopt;
  constexpr Integer kLargest = {{kLargestSmallConstant}};
  const Integer& value = nodes_[id].value;
  if (value <= kLargest) return static_cast<int64_t>(value.words[0]);
  if (p_ - value <= kLargest) return -static_cast<int64_t>((p_ - value).words[0]);
  return std::nullopt;
}

NodeId Graph::sum(int64_t j, NodeId a, int64_t k, NodeId b) {
  if (is_zero(a)) j = 0;
  if (is_zero(b)) k = 0;
  if (j == 0) a = b;
  if (k == 0) b = a;
  if (is_constant(a) && is_constant(b)) {
    return constant(residue(j * to_mpz(nodes_[a].value) + k * to_mpz(nodes_[b].value), p_));
  }
  if (nodes_[a].wide != nodes_[b].wide) {
    NodeId& narrow = nodes_[a].wide ? b : a;
    narrow = multiplied(narrow, small_constant(1));
  }

  Node node = {.kind = kSum,
               .a = a,
               .b = b,
               .j = j,
               .k = k,
               .form = combined(j, nodes_[a].form, k, nodes_[b].form),
               .wide = nodes_[a].wide,
               .weight = std::abs(j) * nodes_[a].weight + std::abs(k) * nodes_[b].weight,
               .terms = std::abs(j) * nodes_[a].terms + std::abs(k) * nodes_[b].terms};
  if (node.form.empty()) return small_constant(0);
  if (const auto found = sums_.find(node.form); found != sums_.end()) return found->second;
  const bool fits = node.wide ? node.weight <= limits_.wide && node.terms <= limits_.products
                              : node.weight <= limits_.narrow;
  return fits ? add(std::move(node)) : lightened_sum(j, a, k, b);
}

// The heavier operand is settled. If neither can be, the coefficients become factors.
NodeId Graph::lightened_sum(int64_t j, NodeId a, int64_t k, NodeId b) {
  const auto excess = [&](int64_t coefficient, NodeId id) {
    return std::abs(coefficient) * (nodes_[id].weight - 1);
  };
  if (excess(j, a) > excess(k, b)) return sum(j, settle(a), k, b);
  if (excess(k, b) > 0) return sum(j, a, k, settle(b));
  const auto term = [&](int64_t coefficient, NodeId id) {
    const NodeId scale = small_constant(coefficient);
    return coefficient == 0 ? scale : multiplied(id, scale);
  };
  const NodeId first = term(j, a);
  return sum(1, first, 1, term(k, b));
}

NodeId Graph::operation(Node::Kind kind, NodeId a, NodeId b) {
  const std::tuple key(kind, a, b);
  if (const auto found = operations_.find(key); found != operations_.end()) return found->second;
  const bool wide = kind == kProduct;
  const int64_t weight = wide ? nodes_[a].weight * nodes_[b].weight : 1;
  return operations_[key] = add({.kind = kind, .a = a, .b = b, .wide = wide, .weight = weight});
}

NodeId Graph::factor(NodeId a) {
  const NodeId narrow = reduce(a);
  return nodes_[narrow].weight <= limits_.factor ? narrow : settle(narrow);
}

NodeId Graph::multiplied(NodeId a, NodeId b) {
  a = factor(a);
  b = factor(b);
  return operation(kProduct, std::min(a, b), std::max(a, b));
}

NodeId Graph::product(NodeId a, NodeId b) {
  if (const std::optional<int64_t> small = as_small(b)) return sum(*small, a, 0, a);
  if (const std::optional<int64_t> small = as_small(a)) return sum(*small, b, 0, b);
  return multiplied(a, b);
}

NodeId Graph::reduce(NodeId a) { return nodes_[a].wide ? operation(kReduce, a, a) : a; }

NodeId Graph::settle(NodeId a) {
  a = reduce(a);
  return nodes_[a].kind == kSum ? operation(kSettle, a, a) : a;
}

}  // namespace pairlane::horizontal
