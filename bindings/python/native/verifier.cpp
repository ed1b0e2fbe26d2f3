// Work on the calling thread.
#include <vector>

#include "items.h"

namespace pairlane::python {
namespace {

Verifier make_verifier(nb::handle kernel, const KeyTable* table, uint64_t flags, pairlane_mode mode,
                       pairlane_coordinates coordinates, pairlane_multiplier multiplier) {
  Inputs inputs;
  auto options = sized<pairlane_verifier_options>();
  options.kernel = inputs.text(kernel, "kernel");
  options.key_table = handle_of(table);
  options.flags = flags;
  options.mode = mode;
  options.coordinates = coordinates;
  options.multiplier = multiplier;
  pairlane_verifier* verifier = nullptr;
  check(pairlane_verifier_new(&verifier, &options));
  return {{verifier, pairlane_verifier_free}};
}

nb::list verify(const Verifier& verifier, const Items& batch) {
  const std::span items = batch.all;
  return judged(items.size(), [&](pairlane_result* results) {
    return pairlane_verify(verifier.handle.get(), results, items.data(), items.size());
  });
}

nb::tuple pair(const Verifier& verifier, const Curve& curve, nb::handle given) {
  Inputs inputs;
  const std::span pairs = inputs.pairs(given);
  std::vector<uint8_t> values(pairs.size() * pairlane_curve_gt_size(curve.handle));
  const nb::list results = judged(pairs.size(), [&](pairlane_result* written) {
    return pairlane_compute_pairings(verifier.handle.get(), written, values.data(), values.size(),
                                     curve.handle, pairs.data(), pairs.size());
  });
  return nb::make_tuple(results, to_python(values));
}

nb::list check_products(const Verifier& verifier, const Curve& curve, nb::handle given) {
  Inputs inputs;
  const std::span products = inputs.products(given);
  return judged(products.size(), [&](pairlane_result* results) {
    return pairlane_check_products(verifier.handle.get(), results, curve.handle, products.data(),
                                   products.size());
  });
}

template <auto Validate>
nb::list validate(const Verifier& verifier, nb::handle scheme_name, nb::handle given) {
  const pairlane_scheme scheme = ciphersuite_named(scheme_name);
  Inputs inputs;
  const std::span points = inputs.list(given, "each point");
  return judged(points.size(), [&](pairlane_result* results) {
    return Validate(verifier.handle.get(), results, scheme, points.data(), points.size());
  });
}

template <auto Aggregate, auto Size>
nb::tuple aggregate(const Verifier& verifier, nb::handle scheme_name, nb::handle given) {
  const pairlane_scheme scheme = ciphersuite_named(scheme_name);
  Inputs inputs;
  const std::span points = inputs.list(given, "each point");
  std::vector<uint8_t> sum(Size(scheme));
  const nb::object fault = fault_of([&](pairlane_result* written) {
    return Aggregate(verifier.handle.get(), sum.data(), sum.size(), written, scheme, points.data(),
                     points.size());
  });
  return nb::make_tuple(fault, to_python(sum));
}

}  // namespace

void bind_verifier(nb::module_& module) {
  const auto required = nb::arg();
  const auto optional = nb::arg().none();

  nb::class_<Verifier>(module, "Verifier")
      .def("kernel",
           [](const Verifier& self) { return pairlane_verifier_kernel(self.handle.get()); })
      .def("verify", verify)
      .def("pair", pair)
      .def("check_products", check_products)
      .def("validate_keys", validate<pairlane_validate_keys>)
      .def("validate_signatures", validate<pairlane_validate_signatures>)
      .def("aggregate_keys", aggregate<pairlane_aggregate_keys, pairlane_key_size>)
      .def("aggregate_signatures",
           aggregate<pairlane_aggregate_signatures, pairlane_signature_size>);
  module.def("make_verifier", make_verifier, required, optional, required, required, required,
             required);
}

}  // namespace pairlane::python
