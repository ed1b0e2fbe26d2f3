// The point decoders, against a second reading of each format on GMP's integers.
#include "tests/fuzz/point_format.h"
#include "tests/fuzz/targets.h"

namespace pairlane::fuzz {
namespace {

template <size_t Degree>
void check_decoder(Choices& choices, const Backend& backend, std::optional<AffineLayout> layout) {
  constexpr size_t kMostPoints = 11;  // Two registers of four lanes, and a part of one.
  const Curve& curve = backend.curve();
  PointFormat<Degree> format(curve, layout);
  const SubgroupCheck subgroup = {.skip = !layout && !choices.flag()};
  std::vector<Bytes> encodings;
  while (!choices.ended() && encodings.size() < kMostPoints) {
    encodings.push_back(format.choose(choices));
  }

  const std::vector<ByteView> views(encodings.begin(), encodings.end());
  const auto decoded = layout ? decode_affine<Degree>(backend, views, *layout)
                              : decompress<Degree>(backend, views, subgroup);
  require(decoded.size() == encodings.size(), "each encoding has a result");
  for (size_t i = 0; i < decoded.size(); ++i) {
    const PointFault fault = decoded[i].fault;
    const Point<Degree> point = decoded[i].point.plain();
    require(fault == format.fault_of(encodings[i], subgroup),
            "the first fault is found, and no other");
    if (fault != PointFault::kNone) continue;
    require(format.in_range(point) &&
                (point.is_infinity() || PointSource<Degree>::of(curve).contains(point)),
            "a decoded point is on the curve");
    require(format.written(point) == encodings[i], "a point has one encoding");
    require((layout ? encode_affine(point, *layout) : compress(curve, point)) == encodings[i],
            "encoding undoes decoding");
  }
}

}  // namespace

void fuzz_points(ByteView input) {
  struct Format {
    const Curve& curve;
    std::optional<AffineLayout> layout;
  };
  static const std::vector<Format> kFormats = {
      {bls12_381(), std::nullopt},
      {bls12_381(), kEip2537Layout},
      {bls12_381(), plain_layout(bls12_381())},
      {bn254(), kEip197Layout},
      {bn254(), plain_layout(bn254())},
      {*find_curve("bn258"), plain_layout(*find_curve("bn258"))}};
  static const std::vector<const Kernel*> kKernels = native_kernels();

  Choices choices(input);
  const auto& [curve, layout] = choices.among(kFormats);
  const Backend& backend = backend_for(*choices.among(kKernels), curve);
  const auto check = choices.flag() ? &check_decoder<2> : &check_decoder<1>;
  check(choices, backend, layout);
}

}  // namespace pairlane::fuzz
