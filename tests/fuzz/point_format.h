// A second reading of the formats of points, on GMP's integers, and points that are written in them
// and then spoiled.
#pragma once

#include <optional>

#include "groups/point_codec.h"
#include "tests/fuzz/chosen_points.h"

namespace pairlane::fuzz {

template <size_t Degree>
class PointFormat {
 public:
  using P = Point<Degree>;

  // With no layout, points are compressed.
  PointFormat(const Curve& curve, std::optional<AffineLayout> layout)
      : curve_(curve),
        source_(PointSource<Degree>::of(curve)),
        layout_(layout),
        width_(layout ? layout->residue_bytes : curve.field_bytes()) {}

  [[nodiscard]] const Curve& curve() const { return curve_; }
  [[nodiscard]] size_t size() const { return (layout_ ? 2 : 1) * Degree * width_; }

  Bytes multiple(int log) {
    const P point = source_.multiple(log);
    known_[point.x] = {point, true, log};
    return written(point);
  }

  // Residues that are too long lose their top.
  [[nodiscard]] Bytes written(P point) const {
    Bytes bytes;
    for (const Integer* residue : on_the_wire(point)) {
      for (size_t i = width_; i-- > 0;) bytes.push_back(residue->bits(8 * i, 8));
    }
    if (layout_) return bytes;
    const reference::Element y = reference::from_residues(curve_, point.y);
    const reference::Element opposite = -1 * y;
    const bool larger = y.im != opposite.im ? y.im > opposite.im : y.re > opposite.re;
    bytes[0] |= 0x80 | (point.is_infinity() ? 0x40 : 0) | (larger ? 0x20 : 0);
    return bytes;
  }

  Bytes choose(Choices& choices) {
    const auto chosen = source_.choose(choices);
    known_[chosen.point.x] = chosen;
    P point = chosen.point;
    const size_t harm = choices.below(8);
    Integer& residue = *choices.among(on_the_wire(point));
    if (harm == 1) residue = to_integer(to_mpz(residue) + to_mpz(curve_.p));
    if (harm == 2) residue = to_integer(choose_residue(choices, curve_) + choices.below(2));
    Bytes bytes = written(point);
    if (harm == 3) bytes[0] ^= choices.byte();
    if (harm == 4) {
      uint8_t& place = bytes[choices.below(bytes.size())];
      place ^= choices.byte();
    }
    if (harm == 5) std::ranges::copy(choices.bytes(bytes.size()), bytes.begin());
    if (harm == 6) bytes.resize(choices.below(bytes.size() + 8));
    return bytes;
  }

  [[nodiscard]] bool in_range(const P& point) const {
    return to_mpz(std::max(std::ranges::max(point.x), std::ranges::max(point.y))) <
           to_mpz(curve_.p);
  }

  // The bytes have the format's size, and no flags.
  [[nodiscard]] P read(ByteView bytes) const {
    P point;
    for (Integer* residue : on_the_wire(point)) {
      *residue = to_integer(from_big_endian(bytes.first(width_)));
      bytes = bytes.subspan(width_);
    }
    return point;
  }

  [[nodiscard]] PointFault fault_of(Bytes bytes, SubgroupCheck subgroup) const {
    if (bytes.size() != size()) return PointFault::kBadLength;
    if (bytes == written(P{})) return PointFault::kNone;
    if (!layout_) {
      if (bytes[0] >> 6 != 0b10) return PointFault::kBadEncoding;
      bytes[0] &= 0x1f;
    }
    const P point = read(bytes);
    if (!in_range(point)) return PointFault::kOutOfRange;
    if (layout_ ? !source_.contains(point) : !source_.has_point_at(point.x)) {
      return PointFault::kNotOnCurve;
    }
    const bool passes = subgroup.skip || is_member(point.x);
    return passes ? PointFault::kNone : PointFault::kNotInSubgroup;
  }

  // Of a member of the subgroup, if it is known by construction.
  [[nodiscard]] std::optional<int> log_of(const P& point) const {
    if (point.is_infinity()) return 0;
    const auto known = known_.find(point.x);
    if (known == known_.end()) return std::nullopt;
    return known->second.point == point ? known->second.log : -known->second.log;
  }

 private:
  // The residues that are written, in their order.
  std::vector<Integer*> on_the_wire(P& point) const {
    const bool imaginary_first = !layout_ || layout_->imaginary_first;
    std::vector<Integer*> residues;
    for (Residues<Degree>* coordinate : {&point.x, &point.y}) {
      for (size_t i = 0; i < Degree; ++i) {
        residues.push_back(&(*coordinate)[imaginary_first ? Degree - 1 - i : i]);
      }
    }
    residues.resize(layout_ ? 2 * Degree : Degree);
    return residues;
  }

  // Of either point with this x. The default point has the x of those of order 3.
  [[nodiscard]] bool is_member(const Residues<Degree>& x) const {
    const auto known = known_.find(x);
    if (known != known_.end() && x != P{}.x) return known->second.in_subgroup;
    const reference::Element y = reference::square_root(source_.y_squared(x), Degree).value();
    return source_.in_subgroup({x, reference::to_residues<Degree>(y)});
  }

  const Curve& curve_;
  const PointSource<Degree>& source_;
  std::optional<AffineLayout> layout_;
  size_t width_;
  std::map<Residues<Degree>, typename PointSource<Degree>::Chosen> known_;  // By x.
};

}  // namespace pairlane::fuzz
