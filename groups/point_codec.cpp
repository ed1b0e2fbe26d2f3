#include "groups/point_codec.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace pairlane {
namespace {

// The flags in the first byte.
constexpr uint8_t kCompressed = 0x80;
constexpr uint8_t kInfinity = 0x40;
constexpr uint8_t kLargerY = 0x20;
constexpr int kFlagBits = 3;

AffineLayout zcash_layout(const Curve& curve) { return {curve.field_bytes(), true}; }

// Whether y exceeds -y, judged by its highest coefficient that is not zero.
template <size_t Degree>
bool is_larger(const Curve& curve, const Residues<Degree>& y) {
  const Integer& leading = y.back() != Integer{} ? y.back() : y.front();
  return leading > curve.p - leading;
}

// Reads x, or finds that the point is wrongly spelled. Infinity has no x.
template <size_t Degree>
PointFault parse(const Curve& curve, ByteView bytes, Residues<Degree>& x) {
  const size_t size = curve.field_bytes();
  if (bytes.size() != Degree * size) return PointFault::kBadLength;
  if ((bytes[0] & kCompressed) == 0) return PointFault::kBadEncoding;
  if ((bytes[0] & kInfinity) != 0) {
    const bool canonical = bytes[0] == (kCompressed | kInfinity) &&
                           std::ranges::all_of(bytes.subspan(1), [](int b) { return b == 0; });
    return canonical ? PointFault::kNone : PointFault::kBadEncoding;
  }
  for (size_t i = 0; i < Degree; ++i) {
    x[Degree - 1 - i] = Integer::from_big_endian(bytes.subspan(i * size, size));
  }
  x.back().words[size / 8 - 1] &= ~uint64_t{0} >> kFlagBits;
  return in_range(curve, x) ? PointFault::kNone : PointFault::kOutOfRange;
}

// The results so far, and the items that have yet to be looked for on the curve.
template <size_t Degree, class Op>
class Decoding {
 public:
  explicit Decoding(size_t count) {
    results_.reserve(count);
    items_.reserve(count);
  }

  // Without a fault, the point is infinity.
  void add_settled(PointFault fault) { results_.push_back({fault}); }

  void add_open(const typename Op::Item& item) {
    origins_.push_back(results_.size());
    results_.push_back({PointFault::kNotOnCurve});
    items_.push_back(item);
  }

  [[nodiscard]] ItemsOf<Op> items() const { return items_; }

  std::vector<CheckedPoint<Degree>> finish(const Backend& backend, const Op& operation,
                                           const SubgroupCheck& subgroup,
                                           const ParallelFor& parallel_for) && {
    const ResultsOf<Op> found = backend.run(operation, items_, parallel_for);
    return std::move(*this).finish_with(found, backend, subgroup, parallel_for);
  }

  std::vector<CheckedPoint<Degree>> finish_with(const ResultsOf<Op>& found, const Backend& backend,
                                                const SubgroupCheck& subgroup,
                                                const ParallelFor& parallel_for = nullptr) && {
    std::vector<NativePoint<Degree>> on_curve;
    on_curve.reserve(found.size());
    for (const auto& point : found) {
      if (point) on_curve.push_back(*point);
    }
    const std::vector<bool> is_member = members<Degree>(backend, on_curve, subgroup, parallel_for);
    for (size_t k = 0, next = 0; k < found.size(); ++k) {
      if (!found[k]) continue;
      results_[origins_[k]] = {is_member[next] ? PointFault::kNone : PointFault::kNotInSubgroup,
                               on_curve[next]};
      ++next;
    }
    return std::move(results_);
  }

 private:
  std::vector<CheckedPoint<Degree>> results_;
  std::vector<typename Op::Item> items_;
  std::vector<size_t> origins_;
};

template <size_t Degree>
Decoding<Degree, op::RecoverY<Degree>> parse_all(const Curve& curve,
                                                 std::span<const ByteView> encoded) {
  Decoding<Degree, op::RecoverY<Degree>> decoding(encoded.size());
  for (const ByteView bytes : encoded) {
    Residues<Degree> x;
    const PointFault fault = parse(curve, bytes, x);
    if (fault != PointFault::kNone || (bytes[0] & kInfinity) != 0) {
      decoding.add_settled(fault);
    } else {
      decoding.add_open({x, (bytes[0] & kLargerY) != 0});
    }
  }
  return decoding;
}

template <size_t Degree>
void add_coordinates(const Curve& curve, const Point<Degree>& point,
                     Decoding<Degree, op::OnCurve<Degree>>& decoding) {
  if (in_range(curve, point.x) && in_range(curve, point.y)) {
    decoding.add_open(point);
  } else {
    decoding.add_settled(PointFault::kOutOfRange);
  }
}

// Calls visit(residue, its offset among the point's bytes).
template <class AnyPoint>
void for_each_residue(AnyPoint& point, AffineLayout layout, const auto& visit) {
  const size_t degree = point.x.size();
  for (size_t i = 0; i < degree; ++i) {
    const size_t place = layout.imaginary_first ? degree - 1 - i : i;
    visit(point.x[i], place * layout.residue_bytes);
    visit(point.y[i], (degree + place) * layout.residue_bytes);
  }
}

// The bytes have the layout's size.
template <size_t Degree>
std::vector<CheckedPoint<Degree>> decode_zcash(const Backend& backend,
                                               std::span<const ByteView> encoded,
                                               const SubgroupCheck& subgroup,
                                               const ParallelFor& parallel_for) {
  const Curve& curve = backend.curve();
  Decoding<Degree, op::OnCurve<Degree>> decoding(encoded.size());
  for (const ByteView bytes : encoded) {
    if (bytes[0] >> (8 - kFlagBits) == 0) {
      add_coordinates(curve, affine_point<Degree>(bytes, zcash_layout(curve)), decoding);
    } else {
      const bool infinity = std::ranges::equal(bytes, encode_zcash(curve, Point<Degree>{}));
      decoding.add_settled(infinity ? PointFault::kNone : PointFault::kBadEncoding);
    }
  }
  return std::move(decoding).finish(backend, {}, subgroup, parallel_for);
}

}  // namespace

template <size_t Degree>
std::vector<CheckedPoint<Degree>> decompress(const Backend& backend,
                                             std::span<const ByteView> encoded,
                                             const SubgroupCheck& subgroup,
                                             const ParallelFor& parallel_for) {
  return parse_all<Degree>(backend.curve(), encoded)
      .finish(backend, {is_larger<Degree>}, subgroup, parallel_for);
}

template <size_t KeyDegree>
LiftedPoints<KeyDegree> lift_together(const Backend& backend, std::span<const ByteView> keys,
                                      std::span<const ByteView> signatures,
                                      std::span<const FieldHash<3 - KeyDegree>> hashes) {
  using Lift = op::LiftTogether<3 - KeyDegree>;
  auto g1 = parse_all<1>(backend.curve(), KeyDegree == 1 ? keys : signatures);
  auto g2 = parse_all<2>(backend.curve(), KeyDegree == 2 ? keys : signatures);
  const std::array item = {typename Lift::Item{g1.items(), g2.items(), hashes}};
  const auto found = backend.run(Lift{{is_larger<1>}, {is_larger<2>}}, item).front();
  const std::tuple checked = {std::move(g1).finish_with(found.g1, backend, {.skip = true}),
                              std::move(g2).finish_with(found.g2, backend, {.skip = true})};
  return {std::get<KeyDegree - 1>(checked), std::get<2 - KeyDegree>(checked), found.hashes};
}

template <size_t Degree>
std::vector<CheckedPoint<Degree>> check_coordinates(const Backend& backend,
                                                    std::span<const Point<Degree>> points,
                                                    const SubgroupCheck& subgroup,
                                                    const ParallelFor& parallel_for) {
  Decoding<Degree, op::OnCurve<Degree>> decoding(points.size());
  for (const Point<Degree>& point : points) add_coordinates(backend.curve(), point, decoding);
  return std::move(decoding).finish(backend, {}, subgroup, parallel_for);
}

template <size_t Degree>
Point<Degree> affine_point(ByteView bytes, AffineLayout layout) {
  Point<Degree> point;
  for_each_residue(point, layout, [&](Integer& residue, size_t offset) {
    residue = Integer::from_big_endian(bytes.subspan(offset, layout.residue_bytes));
  });
  return point;
}

template <size_t Degree>
std::vector<CheckedPoint<Degree>> decode_affine(const Backend& backend,
                                                std::span<const ByteView> encoded,
                                                AffineLayout layout, const SubgroupCheck& subgroup,
                                                const ParallelFor& parallel_for) {
  Decoding<Degree, op::OnCurve<Degree>> decoding(encoded.size());
  for (const ByteView bytes : encoded) {
    if (bytes.size() != layout.size(Degree)) {
      decoding.add_settled(PointFault::kBadLength);
    } else if (const auto point = affine_point<Degree>(bytes, layout); point.is_infinity()) {
      decoding.add_settled(PointFault::kNone);
    } else {
      add_coordinates(backend.curve(), point, decoding);
    }
  }
  return std::move(decoding).finish(backend, {}, subgroup, parallel_for);
}

template <size_t Degree>
std::vector<CheckedPoint<Degree>> decode_any(const Backend& backend,
                                             std::span<const ByteView> encoded, Uncompressed form,
                                             const SubgroupCheck& subgroup,
                                             const ParallelFor& parallel_for) {
  const AffineLayout layout = plain_layout(backend.curve());
  const auto is_whole = [&](ByteView bytes) { return bytes.size() == layout.size(Degree); };
  const auto decode = [&](std::span<const ByteView> alike, bool whole) {
    if (whole) {
      return form == Uncompressed::kZcash
                 ? decode_zcash<Degree>(backend, alike, subgroup, parallel_for)
                 : decode_affine<Degree>(backend, alike, layout, subgroup, parallel_for);
    }
    if (backend.curve().family == CurveFamily::kBls12) {
      return decompress<Degree>(backend, alike, subgroup, parallel_for);
    }
    return std::vector<CheckedPoint<Degree>>(alike.size(), {PointFault::kBadEncoding});
  };
  const size_t whole_count = std::ranges::count_if(encoded, is_whole);
  if (whole_count == 0 || whole_count == encoded.size()) return decode(encoded, whole_count != 0);

  std::vector<CheckedPoint<Degree>> checked(encoded.size());
  for (const bool whole : {false, true}) {
    std::vector<ByteView> alike;
    std::vector<size_t> places;
    for (size_t i = 0; i < encoded.size(); ++i) {
      if (is_whole(encoded[i]) != whole) continue;
      alike.push_back(encoded[i]);
      places.push_back(i);
    }
    for (size_t k = 0; const auto& point : decode(alike, whole)) checked[places[k++]] = point;
  }
  return checked;
}

template <size_t Degree>
Bytes encode_affine(const Point<Degree>& point, AffineLayout layout) {
  Bytes bytes(layout.size(Degree));
  for_each_residue(point, layout, [&](const Integer& residue, size_t offset) {
    residue.to_big_endian(std::span(bytes).subspan(offset, layout.residue_bytes));
  });
  return bytes;
}

template <size_t Degree>
Bytes compress(const Curve& curve, const Point<Degree>& point) {
  const size_t size = curve.field_bytes();
  Bytes bytes(Degree * size);
  for (size_t i = 0; i < Degree; ++i) {
    point.x[Degree - 1 - i].to_big_endian(std::span(bytes).subspan(i * size, size));
  }
  bytes[0] |= kCompressed;
  if (point.is_infinity()) bytes[0] |= kInfinity;
  if (is_larger(curve, point.y)) bytes[0] |= kLargerY;
  return bytes;
}

template <size_t Degree>
Bytes encode_zcash(const Curve& curve, const Point<Degree>& point) {
  Bytes bytes = encode_affine(point, zcash_layout(curve));
  if (point.is_infinity()) bytes[0] |= kInfinity;
  return bytes;
}

template std::vector<CheckedPoint<1>> decompress(const Backend&, std::span<const ByteView>,
                                                 const SubgroupCheck&, const ParallelFor&);
template std::vector<CheckedPoint<2>> decompress(const Backend&, std::span<const ByteView>,
                                                 const SubgroupCheck&, const ParallelFor&);
template LiftedPoints<1> lift_together(const Backend&, std::span<const ByteView>,
                                       std::span<const ByteView>, std::span<const FieldHash<2>>);
template LiftedPoints<2> lift_together(const Backend&, std::span<const ByteView>,
                                       std::span<const ByteView>, std::span<const FieldHash<1>>);
template std::vector<CheckedPoint<1>> check_coordinates(const Backend&, std::span<const G1Point>,
                                                        const SubgroupCheck&, const ParallelFor&);
template std::vector<CheckedPoint<2>> check_coordinates(const Backend&, std::span<const G2Point>,
                                                        const SubgroupCheck&, const ParallelFor&);
template G1Point affine_point(ByteView, AffineLayout);
template G2Point affine_point(ByteView, AffineLayout);
template std::vector<CheckedPoint<1>> decode_affine(const Backend&, std::span<const ByteView>,
                                                    AffineLayout, const SubgroupCheck&,
                                                    const ParallelFor&);
template std::vector<CheckedPoint<2>> decode_affine(const Backend&, std::span<const ByteView>,
                                                    AffineLayout, const SubgroupCheck&,
                                                    const ParallelFor&);
template std::vector<CheckedPoint<1>> decode_any(const Backend&, std::span<const ByteView>,
                                                 Uncompressed, const SubgroupCheck&,
                                                 const ParallelFor&);
template std::vector<CheckedPoint<2>> decode_any(const Backend&, std::span<const ByteView>,
                                                 Uncompressed, const SubgroupCheck&,
                                                 const ParallelFor&);
template Bytes encode_affine(const G1Point&, AffineLayout);
template Bytes encode_affine(const G2Point&, AffineLayout);
template Bytes compress(const Curve&, const G1Point&);
template Bytes compress(const Curve&, const G2Point&);
template Bytes encode_zcash(const Curve&, const G1Point&);
template Bytes encode_zcash(const Curve&, const G2Point&);

}  // namespace pairlane
