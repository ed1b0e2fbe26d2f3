#include "engine/batch/unit_digits.h"

#include <cassert>

namespace pairlane {
namespace {

struct ValuedDigit {
  int low, high;  // Its value is low + high lambda.
  UnitDigit digit;
};

// All sixteen residues of Z[lambda] mod 4: by high mod 4, and then by low mod 4.
constexpr std::array<ValuedDigit, 16> kDigitsByResidue = {{
    {0, 0, {UnitDigit::kZero, 0, false}},
    {1, 0, {UnitDigit::kOne, 0, false}},
    {2, 0, {UnitDigit::kTwo, 0, false}},
    {-1, 0, {UnitDigit::kOne, 0, true}},
    {0, 1, {UnitDigit::kOne, 1, false}},
    {1, 1, {UnitDigit::kOne, 2, true}},
    {2, 1, {UnitDigit::kOneLessLambda, 2, true}},
    {-1, 1, {UnitDigit::kOneLessLambda, 0, true}},
    {0, 2, {UnitDigit::kTwo, 1, false}},
    {1, 2, {UnitDigit::kOneLessLambda, 1, false}},
    {2, 2, {UnitDigit::kTwo, 2, true}},
    {-1, -2, {UnitDigit::kOneLessLambda, 1, true}},
    {0, -1, {UnitDigit::kOne, 1, true}},
    {1, -1, {UnitDigit::kOneLessLambda, 0, false}},
    {-2, -1, {UnitDigit::kOneLessLambda, 2, false}},
    {-1, -1, {UnitDigit::kOne, 2, false}},
}};

}  // namespace

// Each carry is -1, 0 or 1, and every pair of those is a digit.
void write_unit_digits(const SplitScalar& scalar, std::span<UnitDigit> digits) {
  int low = 0;
  int high = 0;
  int place = 0;
  for (UnitDigit& digit : digits) {
    low += static_cast<int>(scalar.low.bits(place, 2)) * (scalar.low.negative ? -1 : 1);
    high += static_cast<int>(scalar.high.bits(place, 2)) * (scalar.high.negative ? -1 : 1);
    const ValuedDigit& found = kDigitsByResidue[4 * (high & 3) + (low & 3)];
    digit = found.digit;
    low = (low - found.low) / 4;
    high = (high - found.high) / 4;
    place += 2;
  }
  assert(low == 0 && high == 0 && place >= scalar.bit_length());
}

}  // namespace pairlane
