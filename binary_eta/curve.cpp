#include "binary_eta/curve.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <stdexcept>
#include <vector>

namespace pairlane::eta {
namespace {

// The generators are the cofactor times (x^1222, y), (x^3020, y) and (x^508, y), each for the y
// that is the smaller integer.
constexpr std::array kCurves = {
    Curve{
        .name = "eta2-1223",
        .source = "Bhattacharya et al., Section 2.1",
        .claimed_security = "128",
        .attack = "about 59 bits (Granger, Kleinjung and Zumbragel, 2014)",
        .field = &kField1223,
        .a3 = 1,
        .a4 = 1,
        .b = 0,
        .order_sign = 1,
        .cofactor = 5,
        .generator_x =
            "111503cea8b1141e013b0a863a6147c8d48ee751e9af03cc2ebd1fe004f03de2cfa5cb1105b3172bbba3"
            "295fb5907d2924f6db130505d2657221fda3df259ab1a1151fed015bc4fac853ffcca9abd74d9f8813f2"
            "1938c886c51e9a2c968e48bdb37c63ba458204eaeee92319aa29fd400e91fea1bed0626cac65cde343ca"
            "5573261d685a5ba6006a330d178323a17b3b594387c2e478464751",
        .generator_y =
            "2f1b14086d6e37b0a6b57813ef6e6e401ec7b311941b0afc7c8b61e3c5fcc5c3b80582f64f57270aef70"
            "5500ea769170b1f3e8a345120a99f5713bbb307aa5376b76b4fca4452f24202aebc21da9035e3cb06dcc"
            "73e894ceb2c51f2364b7384fab25f5c607c2f3e9cc981262863ff9101d403b77f50576e232b9e4ad0b1f"
            "27a75e4aeff809371061d36540d841c6dfc00cfb77d7de6d35d31a",
    },
    Curve{
        .name = "eta2-3041",
        .source = "Bhattacharya et al., Section 1 (the field only)",
        .claimed_security = "129",
        .attack = "logarithms in the larger GF(2^30750) were computed in 2019",
        .field = &kField3041,
        .a3 = 1,
        .a4 = 1,
        .b = 1,
        .order_sign = -1,
        .cofactor = 1,
        .generator_x =
            "100000000000000000000000000000000000000000000000000000000000000000000000000000000000"
            "000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
            "000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
            "000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
            "000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
            "000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
            "000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
            "000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
            "000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
        .generator_y =
            "8042a14ef3cb0052a3da8bd807c3af4890fffa082c6be68c9f2d859f800fec7fcaced7121f4057a44770"
            "11c738498e37f83c5174d44bf33b7bc3e446d6ad4a887e7dd9a30047923e753248231738cd00b2794d43"
            "c950a7ae5eb33507942ca83f897aa49a15f438c8f067c1255faea7881be8e7fbabcf04c2d268591ad296"
            "0130b8147ad2e60b05b0e7a923cae9aa04878cd3e68eacf5e07b02ba18a128ef1167878787fa6e045a68"
            "a371bf146bfc7210531917008120b631d53e252c2e00085ad90e1c1c39384fc029a2733703af8af478f2"
            "bc5b4927c6dee9d5d9aae380efd10b46f48174b04db99c32e57362071c247e48cb93f23058bd1b28c8d4"
            "c61446cca134b11890232da22f8d04410b5b333ca2c81d769ec4d5701065f672015c751fb1383986fe4b"
            "206e72793b98ef401ef7d14622f215a02755c3316f6bc1c19f5be11be10aa55eebe24e3b50181ce25e25"
            "7752cfc1a6bb84cc4e22effd1e8245d15dc791a0918fd0452555c34136cb43c0a9c982bb5218973c063a"
            "5544",
    },
    Curve{
        .name = "eta3-509",
        .source = "Bhattacharya et al., Section 2.2",
        .claimed_security = "about 80",
        .attack = "logarithms in its target field were computed in 2016 (Adj et al.)",
        .field = &kField509,
        .a3 = 0,
        .a4 = 2,
        .b = 1,
        .order_sign = -1,
        .cofactor = 7,
        .generator_x =
            "3ac4439e86e02214e39f3dbd9f4f3d225b972af38b08dd1ace8a0e3411e91e9562da1d5e2db91df9cd37"
            "1a549c1633842418d8e35634e97c52cfca91c3977e46371c8dcf5a53af2a5fc19cba2ba7a05f6ab9ff6d"
            "b3c44ac5e6882f6f4f729b17f94fa03b21",
        .generator_y =
            "2e7c8981618208764a04e6850ea9cbebfee68175c6fb156dfee3e65650a31de713c9f17529fe80ecb4fe"
            "9174386498800ee9d015d02f1554cf7a18c49e7082b6525aa2ee997eaf2051095113563a934a9be9259f"
            "606f3478f23a7217fb5b5e01253b9b7ec5",
    },
};

Coefficients from_literal(const FieldShape& shape, std::string_view hex) {
  std::vector<uint8_t> bytes(shape.bytes);
  for (auto byte = bytes.rbegin(); byte != bytes.rend() && !hex.empty(); ++byte) {
    const std::string_view digits = hex.substr(hex.size() - std::min<size_t>(hex.size(), 2));
    std::from_chars(digits.begin(), digits.end(), *byte, 16);
    hex.remove_suffix(digits.size());
  }
  const std::optional<Coefficients> element = from_big_endian(shape, bytes);
  if (!element) throw std::logic_error("a generator is out of range");
  return *element;
}

}  // namespace

Point Curve::generator() const {
  return {from_literal(*field, generator_x), from_literal(*field, generator_y)};
}

std::span<const Curve> all_curves() { return kCurves; }

const Curve* find_curve(std::string_view name) {
  const auto* found = std::ranges::find(kCurves, name, &Curve::name);
  return found == kCurves.end() ? nullptr : found;
}

}  // namespace pairlane::eta
