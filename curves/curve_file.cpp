#include "curves/curve_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "curves/bn.h"
#include "curves/conditions.h"
#include "curves/error.h"
#include "curves/expression.h"
#include "curves/verify.h"
#include "fields/text.h"
#include "records/json_parser.h"
#include "records/pair_record.h"
#include "records/text_input.h"

namespace pairlane::curves {
namespace {

constexpr size_t kLargestFileBytes = size_t{1} << 20;

[[noreturn]] void refuse(std::string_view field, std::string_view problem) {
  throw CurveError(fmt::format("the field \"{}\" {}", field, problem));
}

// A member of the file, or an entry of one that is an array.
class Entry {
 public:
  Entry(const Value& value, std::string_view field) : value_(value), field_(field) {}

  [[nodiscard]] std::string_view text() const {
    if (!value_.is_text()) refuse(field_, "must be a string");
    return value_.text;
  }

  [[nodiscard]] mpz_class number() const {
    if (std::optional<mpz_class> number = parse_expression(value_.text)) return *number;
    refuse(field_, R"(takes whole numbers, such as 17, "-0x11" or "2^4+1")");
  }

  [[nodiscard]] int small_number() const {
    const mpz_class n = number();
    if (!n.fits_sint_p()) refuse(field_, "takes numbers that fit a signed 32-bit integer");
    return static_cast<int>(n.get_si());
  }

  [[nodiscard]] std::array<Entry, 2> halves() const {
    if (value_.kind != Value::Kind::kArray || value_.children.size() != 2) {
      refuse(field_, field_ == "g2" ? "must be [[x0, x1], [y0, y1]]" : "must be an array of two");
    }
    return {Entry(value_.children[0], field_), Entry(value_.children[1], field_)};
  }

  template <size_t Degree>
  [[nodiscard]] Residues<Degree> residues() const {
    if constexpr (Degree == 1) {
      const mpz_class n = number();
      if (n < 0 || bit_length(n) > kMaxBits) refuse(field_, "takes numbers from 0 to p - 1");
      return {to_integer(n)};
    } else {
      const auto [re, im] = halves();
      return {re.residues<1>()[0], im.residues<1>()[0]};
    }
  }

  template <size_t Degree>
  [[nodiscard]] Point<Degree> point() const {
    const auto [x, y] = halves();
    return {x.residues<Degree>(), y.residues<Degree>()};
  }

 private:
  const Value& value_;
  std::string_view field_;
};

std::optional<Entry> find(const Value& file, std::string_view field) {
  const auto member = std::ranges::find(file.children, field, &Value::name);
  if (member == file.children.end() || member->kind == Value::Kind::kNull) return std::nullopt;
  return Entry(*member, field);
}

Entry require(const Value& file, std::string_view field) {
  const std::optional<Entry> entry = find(file, field);
  if (!entry) refuse(field, "is missing");
  return *entry;
}

void check_format(const Value& file) {
  if (file.kind != Value::Kind::kObject) throw CurveError("a curve file is one JSON object");
  const int format = require(file, "format").small_number();
  if (format < 1) refuse("format", "counts from 1");
  if (format > kCurveFileFormat) {
    throw CurveError(fmt::format("the file has format {}, and this release reads up to format {}",
                                 format, kCurveFileFormat));
  }
}

Twist read_twist(std::string_view text) {
  for (const Twist twist : {Twist::kD, Twist::kM}) {
    if (text == name(twist)) return twist;
  }
  refuse("twist", R"(must be "D" or "M")");
}

CurveDefinition read_definition(const Value& file) {
  CurveDefinition curve;
  curve.name = require(file, "name").text();
  if (require(file, "family").text() != name(CurveFamily::kBn)) refuse("family", R"(must be "bn")");
  set_parameter(curve, require(file, "u").number());
  curve.b = require(file, "b").small_number();
  curve.beta = require(file, "beta").small_number();
  const auto [xi_re, xi_im] = require(file, "xi").halves();
  curve.xi = {xi_re.small_number(), xi_im.small_number()};
  curve.twist = read_twist(require(file, "twist").text());
  curve.g1 = require(file, "g1").point<1>();
  curve.g2 = require(file, "g2").point<2>();
  return curve;
}

// A file need not state what follows from the rest of it, but may not misstate it.
template <size_t Degree>
void check_stated(const Value& file, std::string_view field, const Residues<Degree>& derived) {
  const std::optional<Entry> stated = find(file, field);
  if (stated && stated->residues<Degree>() != derived) {
    refuse(field, "is not the value that follows from the other fields");
  }
}

std::string json_hex(const mpz_class& n) { return json_string(to_signed_hex(n)); }

std::string json_residues(std::span<const Integer> residues) {
  std::string json;
  records::append_residues(json, residues);
  return json;
}

template <size_t Degree>
std::string json_point(const Point<Degree>& point) {
  return fmt::format("[{},{}]", json_residues(point.x), json_residues(point.y));
}

std::string joined(const std::vector<JsonMember>& members, std::string_view colon,
                   std::string_view comma) {
  std::string text;
  for (const JsonMember& member : members) {
    text +=
        fmt::format("{}\"{}\"{}{}", text.empty() ? "" : comma, member.name, colon, member.value);
  }
  return text;
}

}  // namespace

const Curve& read_curve_file(records::Source& source) {
  records::TextInput input(source);
  while (input.window().size() <= kLargestFileBytes && input.extend()) {
  }
  if (input.window().size() > kLargestFileBytes) {
    throw CurveError("it is longer than 1 MiB, which no curve file is");
  }
  const std::string_view text = trim(input.window());
  if (text.empty()) throw CurveError("it is empty");

  records::JsonParser parser;
  Value file;
  if (const std::optional<Refusal> refusal = parser.parse(text, file)) {
    // `curve search --json` prints a file on each line.
    const bool goes_on =
        !parser.parse(text.substr(0, text.find('\n')), file) && file.kind == Value::Kind::kObject;
    throw CurveError(
        fmt::format("a curve file is one JSON object, but {}",
                    goes_on ? "more follows the first; keep one line" : refusal->what()));
  }
  check_format(file);
  const Curve& curve = verified_curve(read_definition(file));
  check_stated<1>(file, "p", {curve.p});
  check_stated<1>(file, "r", {curve.r});
  check_stated<2>(file, "twist_b", twist_b(curve));
  return curve;
}

std::vector<JsonMember> curve_file_members(const Curve& curve) {
  return {{"format", std::to_string(kCurveFileFormat)},
          {"name", json_string(curve.name)},
          {"family", json_string(name(curve.family))},
          {"u", json_hex(parameter_of(curve))},
          {"p", json_string(curve.p.to_hex())},
          {"r", json_string(curve.r.to_hex())},
          {"b", json_hex(curve.b)},
          {"beta", json_hex(curve.beta)},
          {"xi", fmt::format("[{},{}]", json_hex(curve.xi[0]), json_hex(curve.xi[1]))},
          {"twist", json_string(name(curve.twist))},
          {"twist_b", json_residues(twist_b(curve))},
          {"g1", json_point(curve.g1)},
          {"g2", json_point(curve.g2)}};
}

std::string as_json_line(const std::vector<JsonMember>& members) {
  return "{" + joined(members, ":", ",") + "}\n";
}

std::string as_indented_json(const std::vector<JsonMember>& members) {
  return "{\n  " + joined(members, ": ", ",\n  ") + "\n}\n";
}

std::string_view name(CurveFamily family) { return family == CurveFamily::kBn ? "bn" : "bls12"; }

std::string_view name(Twist twist) { return twist == Twist::kD ? "D" : "M"; }

Residues<2> twist_b(const Curve& curve) {
  const Field field(to_mpz(curve.p), curve.beta);
  return to_residues<2>(twist_coefficient(field, curve.b, curve.xi, curve.twist));
}

}  // namespace pairlane::curves
