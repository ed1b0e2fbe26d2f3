// Field elements, one in each lane, whose arithmetic is a table of routines.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "base/pooled.h"
#include "binary_eta/coefficients.h"
#include "binary_eta/routines.h"

namespace pairlane::eta {

class Wide;

// Off the stack, since a formula has dozens of elements, and each takes 3 KiB.
template <int Count>
class Parts {
 public:
  operator uint64_t*() const { return words_->data(); }

 private:
  Pooled<std::array<uint64_t, Count>> words_ = make_pooled<std::array<uint64_t, Count>>();
};

// It has room for any field on any word, and touches only what its own field needs. The table must
// outlive it, and the operands of an operation must share one.
class Element {
 public:
  // Lanes beyond the last value repeat it.
  Element(const Routines& field, std::span<const Coefficients* const> values);
  // The same in every lane, with 0 <= constant < p.
  Element(const Routines& field, int constant);
  explicit Element(const Wide& product) { *this = product; }

  Element(const Element& other) { *this = other; }
  Element& operator=(const Element& other) {
    if (this == &other) return *this;
    field_ = other.field_;
    std::memcpy(parts_, other.parts_, field_->parts() * sizeof(uint64_t));
    return *this;
  }
  Element& operator=(Element&& other) noexcept {
    field_ = other.field_;
    std::swap(parts_, other.parts_);
    return *this;
  }
  Element& operator=(const Wide& product);

  // a - b, with one reduction.
  Element(const Wide& a, const Wide& b) { set_difference(a, b); }
  void set_difference(const Wide& a, const Wide& b);

  [[nodiscard]] const Routines& field() const { return *field_; }
  [[nodiscard]] Coefficients lane(int index) const;
  [[nodiscard]] bool is_zero(int index) const { return lane(index) == Coefficients{}; }

  friend Element operator+(const Element& a, const Element& b) { return {a.field_->add, a, b}; }
  friend Element operator-(const Element& a, const Element& b) {
    return {a.field_->subtract, a, b};
  }
  Element operator-() const { return {field_->negate, *this}; }
  Element& operator+=(const Element& b) {
    field_->add(parts_, parts_, b.parts_);
    return *this;
  }
  Element& operator-=(const Element& b) {
    field_->subtract(parts_, parts_, b.parts_);
    return *this;
  }

  // In place: the power p^times, and the p-th root.
  void apply_frobenius(int times = 1) {
    for (int i = 0; i < times; ++i) field_->frobenius(parts_, parts_);
  }
  void apply_root() { field_->root(parts_, parts_); }

 private:
  friend class Tabulated;
  friend class Wide;
  static constexpr int kCapacity = 8 * kMostParts;

  Element(Routines::Unary routine, const Element& a) : field_(a.field_) {
    routine(parts_, a.parts_);
  }
  Element(Routines::Binary routine, const Element& a, const Element& b) : field_(a.field_) {
    routine(parts_, a.parts_, b.parts_);
  }

  const Routines* field_;
  Parts<kCapacity> parts_;
};

// An element that several products share, with its table if the field's routines can keep one. The
// element must outlive it, unchanged.
class Tabulated {
 public:
  explicit Tabulated(const Element& value) : value_(&value) {
    if (value.field_->tabulate != nullptr) value.field_->tabulate(table_, value.parts_);
  }
  explicit Tabulated(const Element&& temporary) = delete;

 private:
  friend class Wide;
  const Element* value_;
  Parts<Routines::kTableParts> table_;
};

// A product before its reduction, so that a sum of products is reduced once.
class Wide {
 public:
  Wide(const Element& a, const Element& b) : field_(a.field_) { set_product(a, b); }
  // ab - cd.
  Wide(const Element& a, const Element& b, const Element& c, const Tabulated& d)
      : field_(a.field_) {
    if (field_->subtract_products != nullptr) {
      field_->subtract_products(parts_, a.parts_, b.parts_, c.parts_, d.table_);
    } else {
      set_product(a, b);
      *this -= Wide(c, *d.value_);
    }
  }
  Wide(const Wide&) = delete;
  Wide& operator=(const Wide&) = delete;

  void set_product(const Element& a, const Element& b) {
    field_->multiply(parts_, a.parts_, b.parts_);
  }
  Wide& operator-=(const Wide& b) {
    field_->subtract_wide(parts_, parts_, b.parts_);
    return *this;
  }

 private:
  friend class Element;
  const Routines* field_;
  Parts<2 * Element::kCapacity> parts_;
};

inline Element& Element::operator=(const Wide& product) {
  field_ = product.field_;
  field_->reduce(parts_, product.parts_);
  return *this;
}

inline void Element::set_difference(const Wide& a, const Wide& b) {
  field_ = a.field_;
  field_->reduce_difference(parts_, a.parts_, b.parts_);
}

inline Element operator-(const Wide& a, const Wide& b) { return {a, b}; }

inline Element operator*(const Element& a, const Element& b) { return Element(Wide(a, b)); }

// Combines the first `count` conjugates of a, which are a, F(a), F(F(a))... for the Frobenius map
// F. Itoh and Tsujii's chain does it in fewer than 2 log2(count) combinations.
template <class T>
T fold_conjugates(const T& a, unsigned count, const auto& combine) {
  T folded = a;
  for (int bit = std::bit_width(count) - 2; bit >= 0; --bit) {
    T later = folded;
    later.apply_frobenius(count >> (bit + 1));
    folded = combine(folded, later);
    if ((count >> bit & 1) == 0) continue;
    folded.apply_frobenius();
    folded = combine(folded, a);
  }
  return folded;
}

// Every lane takes the same steps, unlike in Euclid's algorithm. Zero gives zero.
Element inverse(const Element& a);

}  // namespace pairlane::eta
