#include "schemes/groth16/record_points.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include "dispatch/kernel.h"
#include "fields/text.h"
#include "groups/point_codec.h"

namespace pairlane {
namespace {

// Decimal numbers are converted in pieces that fit a word.
constexpr size_t kPieceDigits = 16;
constexpr uint64_t kHalfPieceBase = 100'000'000;
constexpr uint64_t kPieceBase = kHalfPieceBase * kHalfPieceBase;

// Stands for a number that is too long to read. It is out of every range.
constexpr Integer kHuge = {{0, 0, 0, 0, 0, 0, 0, 0, 1}};

// One digit in each byte of a word. Clears `valid` unless all eight are digits.
uint64_t read_eight_digits(const char* text, bool& valid) {
  static_assert(std::endian::native == std::endian::little);
  constexpr uint64_t kEachByte = 0x0101010101010101;
  uint64_t digits = 0;
  std::memcpy(&digits, text, sizeof(digits));
  digits ^= '0' * kEachByte;
  valid &= ((digits | (digits + 6 * kEachByte)) & (0xf0 * kEachByte)) == 0;
  digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
  digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
  return (digits * 10'000 + (digits >> 32)) & 0xffffffff;
}

uint64_t read_piece(const char* text, bool& valid) {
  const uint64_t high = read_eight_digits(text, valid);
  return high * kHalfPieceBase + read_eight_digits(text + 8, valid);
}

std::optional<Integer> parse_long_decimal(std::string_view text) {
  constexpr size_t kMostDigits = 150;  // Below 2^512.
  if (text.empty()) return std::nullopt;
  text.remove_prefix(std::min(text.find_first_not_of('0'), text.size() - 1));
  if (text.size() > kMostDigits) {
    if (text.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
    return kHuge;
  }

  // The first piece is padded with zeros.
  size_t at = (text.size() - 1) % kPieceDigits + 1;
  std::array<char, kPieceDigits> first{};
  first.fill('0');
  text.copy(&first[kPieceDigits - at], at);
  bool valid = true;
  Integer number = {{read_piece(first.data(), valid)}};
  static_assert(kMostDigits <= kPieceDigits * Integer::kWords);
  for (size_t used_words = 1; at < text.size(); at += kPieceDigits, ++used_words) {
    uint64_t carry = read_piece(&text[at], valid);
    for (uint64_t& word : std::span(number.words).first(used_words)) {
      const Uint128 sum = Uint128{word} * kPieceBase + carry;
      word = static_cast<uint64_t>(sum);
      carry = static_cast<uint64_t>(sum >> 64);
    }
    number.words[used_words] = carry;
  }
  return valid ? std::optional(number) : std::nullopt;
}

// Divides by kPieceBase, and returns the remainder.
uint64_t take_last_piece(Integer& number) {
  uint64_t rest = 0;
  for (int i = (number.bit_length() + 63) / 64; i-- > 0;) {
    const Uint128 both = Uint128{rest} << 64 | number.words[i];
    number.words[i] = static_cast<uint64_t>(both / kPieceBase);
    rest = static_cast<uint64_t>(both % kPieceBase);
  }
  return rest;
}

// Takes a point apart. Nothing may stand beside its parts, as a Z would beside X and Y.
struct PointParts {
  const PointForm& form;
  std::string_view field;

  [[nodiscard]] bool has_z(const Value& point) const {
    return form.may_have_z && point.children.size() == 3;
  }

  template <size_t Degree>
  [[nodiscard]] Point<Degree> affine(const Value& point) const {
    const auto [x, y] = first_two(point, form.coordinate_names, has_z(point) ? 3 : 2);
    return {coordinate<Degree>(*x), coordinate<Degree>(*y)};
  }

  template <size_t Degree>
  [[nodiscard]] Residues<Degree> coordinate(const Value& value) const {
    if constexpr (Degree == 1) {
      return {as_number(value, field)};
    } else {
      auto [real, imaginary] = first_two(value, form.half_names, 2);
      if (form.imaginary_first) std::swap(real, imaginary);
      return {as_number(*real, field), as_number(*imaginary, field)};
    }
  }

  [[nodiscard]] std::array<const Value*, 2> first_two(const Value& whole,
                                                      const std::array<std::string_view, 2>& names,
                                                      size_t count) const {
    const bool named = !names[0].empty();
    if (whole.kind == (named ? Value::Kind::kObject : Value::Kind::kArray) &&
        whole.children.size() == count) {
      if (!named) return {whole.children.data(), &whole.children[1]};
      const std::array parts = {find_member(whole, {names[0]}), find_member(whole, {names[1]})};
      if (parts[0] != nullptr && parts[1] != nullptr) return parts;
    }
    refuse(Reason::kBadField, field, fmt::format("must hold points as {}", form.description));
  }
};

}  // namespace

Integer as_number(const Value& value, std::string_view field) {
  const bool hex = value.text.size() != without_hex_prefix(value.text).size();
  const auto number = hex ? Integer::from_hex(value.text) : parse_long_decimal(value.text);
  if (number) return *number;
  if (value.kind == Value::Kind::kReal) refuse_real_number(field);
  const std::string given = value.text.empty() ? "" : ", not " + excerpt(value.text);
  refuse(Reason::kBadField, field, "takes whole numbers, in decimal or in hex with 0x" + given);
}

template <size_t Degree>
Bytes ProofPointReader::read(const Value& value, std::string_view field) const {
  // Bytes could not tell the verifier of these faults.
  const auto fail = [&](PointFault fault, std::string_view problem) {
    refuse(reason_for(fault, bad_length), field, problem);
  };
  const PointParts parts = {form, field};
  const Point<Degree> point = parts.affine<Degree>(value);
  if (parts.has_z(value)) {
    constexpr Residues<Degree> kZero{};
    constexpr Residues<Degree> kOne = {Integer{{1}}};
    const Residues<Degree> z = parts.coordinate<Degree>(value.children[2]);
    if (z == kZero && point.x == kZero && point.y == kOne) {
      return encode_affine(Point<Degree>{}, plain_layout(curve));
    }
    if (z != kOne) fail(PointFault::kBadEncoding, "is neither affine, with z = 1, nor infinity");
    if (point.is_infinity()) fail(PointFault::kNotOnCurve, "is not on the curve");
  }
  for (size_t i = 0; i < Degree; ++i) {
    if (std::max(point.x[i], point.y[i]) >= curve.p) {
      fail(PointFault::kOutOfRange, "has a coordinate at or above p");
    }
  }
  return encode_affine(point, plain_layout(curve));
}

template Bytes ProofPointReader::read<1>(const Value&, std::string_view) const;
template Bytes ProofPointReader::read<2>(const Value&, std::string_view) const;

const Curve& curve_of_length(const Value& point, const PointForm& form) {
  const G1Point given = PointParts{form, point.name}.affine<1>(point);
  return std::max(given.x[0], given.y[0]).bit_length() <= 256 ? bn254() : bls12_381();
}

bool is_on_curve_if_exchanged(const Curve& curve, ByteView point) {
  const G2Point exchanged = affine_point<2>(point, {curve.field_bytes(), /*imaginary_first=*/true});
  const Backend& backend = backend_for(best_kernel(), curve);
  return check_coordinates<2>(backend, {&exchanged, 1}, {.skip = true})[0].fault ==
         PointFault::kNone;
}

void append_number(std::string& out, const Integer& number) {
  Integer rest = number;
  std::string digits;
  do {
    const uint64_t piece = take_last_piece(rest);
    digits.insert(0, fmt::format("{:0{}}", piece, rest == Integer{} ? 1 : kPieceDigits));
  } while (rest != Integer{});
  append_json_string(out, digits);
}

template <size_t Degree>
void append_proof_point(std::string& out, ByteView bytes) {
  const Point<Degree> point = affine_point<Degree>(bytes, {bytes.size() / (2 * Degree)});
  std::array<Residues<Degree>, 3> xyz = {point.x, point.y, {}};
  xyz[point.is_infinity() ? 1 : 2][0] = Integer{{1}};
  append_json_array(out, xyz, [](std::string& text, const Residues<Degree>& coordinate) {
    if constexpr (Degree == 1) {
      append_number(text, coordinate[0]);
    } else {
      append_json_array(text, coordinate, append_number);
    }
  });
}

template void append_proof_point<1>(std::string&, ByteView);
template void append_proof_point<2>(std::string&, ByteView);

}  // namespace pairlane
