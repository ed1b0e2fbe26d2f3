// Decoded keys and signatures. Python holds each one's words as bytes: see pairlane/_decoded.py.
#include <vector>

#include "items.h"

namespace pairlane::python {
namespace {

size_t size_of(pairlane_scheme scheme, bool is_key) {
  return decoded_size(is_key ? pairlane_key_size(scheme) : pairlane_signature_size(scheme));
}

nb::tuple decode(const Verifier& verifier, nb::handle scheme_name, bool is_key, bool trusted,
                 nb::handle given) {
  const auto checked = is_key ? pairlane_decode_keys : pairlane_decode_signatures;
  const auto restore = is_key ? pairlane_restore_trusted_keys : pairlane_restore_trusted_signatures;
  const pairlane_scheme scheme = ciphersuite_named(scheme_name);
  Inputs inputs;
  const std::span points = inputs.list(given, "each point");
  std::vector<uint8_t> values(points.size() * size_of(scheme, is_key));
  const nb::list results = judged(points.size(), [&](pairlane_result* written) {
    return (trusted ? restore : checked)(verifier.handle.get(), written, values.data(),
                                         values.size(), scheme, points.data(), points.size());
  });
  return nb::make_tuple(results, to_python(values));
}

nb::bytes encode(nb::handle scheme_name, bool is_key, nb::handle value, bool compressed) {
  const pairlane_scheme scheme = ciphersuite_named(scheme_name);
  const size_t size = is_key ? pairlane_key_size(scheme) : pairlane_signature_size(scheme);
  std::vector<uint8_t> bytes(compressed ? size : 2 * size);
  check(pairlane_decoded_encode(bytes.data(), bytes.size(),
                                Inputs().decoded(value, decoded_size(size), "the value")));
  return to_python(bytes);
}

nb::tuple aggregate(const Verifier& verifier, nb::handle scheme_name, bool is_key,
                    nb::handle given) {
  const auto add = is_key ? pairlane_aggregate_decoded_keys : pairlane_aggregate_decoded_signatures;
  const pairlane_scheme scheme = ciphersuite_named(scheme_name);
  std::vector<uint8_t> sum(size_of(scheme, is_key));
  Inputs inputs;
  const std::span values = inputs.decoded_list(given, sum.size(), "each value");
  const nb::object fault = fault_of([&](pairlane_result* written) {
    return add(verifier.handle.get(), sum.data(), sum.size(), written, scheme, values.data(),
               values.size());
  });
  return nb::make_tuple(fault, to_python(sum));
}

// Its calls are short and keep the GIL, so threads may share it.
class RunningSum {
 public:
  RunningSum(nb::handle scheme_name, bool is_key)
      : scheme_(ciphersuite_named(scheme_name)), is_key_(is_key) {}

  void add(nb::handle value) {
    check(pairlane_running_sum_add(
        &sum_, Inputs().decoded(value, size_of(scheme_, is_key_), "the addend")));
  }

  void merge(const RunningSum& other) {
    const pairlane_running_sum addend = other.sum_;  // It may be this one.
    check(pairlane_running_sum_merge(&sum_, &addend));
  }

  [[nodiscard]] nb::tuple value() const {
    std::vector<uint8_t> decoded(size_of(scheme_, is_key_));
    const nb::object fault = fault_of([&, sum = sum_](pairlane_result* written) {
      return is_key_
                 ? pairlane_running_sum_to_key(&sum, decoded.data(), decoded.size(), written,
                                               scheme_)
                 : pairlane_running_sum_to_signature(&sum, decoded.data(), decoded.size(), scheme_);
    });
    return nb::make_tuple(fault, to_python(decoded));
  }

 private:
  pairlane_scheme scheme_;
  bool is_key_;
  pairlane_running_sum sum_{};
};

}  // namespace

void bind_decoded(nb::module_& module) {
  module.def("key_size",
             [](nb::handle name) { return pairlane_key_size(ciphersuite_named(name)); });
  module.def("decode", decode);
  module.def("encode", encode);
  module.def("aggregate", aggregate);
  nb::class_<RunningSum>(module, "RunningSum")
      .def(nb::init<nb::handle, bool>())
      .def("add", &RunningSum::add)
      .def("merge", &RunningSum::merge)
      .def("value", &RunningSum::value);
}

}  // namespace pairlane::python
