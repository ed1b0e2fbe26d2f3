// pairlane._native, with its names and curves. pairlane/_native.pyi lists what it has.
#include <array>
#include <bit>
#include <vector>

#include "inputs.h"

namespace pairlane::python {
namespace {

template <auto Count, auto Name>
nb::list listed() {
  nb::list names;
  for (size_t i = 0; i < Count(); ++i) names.append(Name(i));
  return names;
}

Curve find_curve(nb::handle name) {
  Curve curve;
  check(pairlane_curve_find(&curve.handle, Inputs().text(name, "a curve's name")));
  return curve;
}

Curve define_curve(nb::handle name, nb::handle u, int32_t b, int32_t beta, int32_t xi_real,
                   int32_t xi_imaginary, pairlane_twist twist, nb::handle g1, nb::handle g2) {
  Inputs inputs;
  auto parameters = sized<pairlane_curve_parameters>();
  parameters.name = inputs.text(name, "name");
  parameters.u = inputs.text(u, "u");
  parameters.b = b;
  parameters.beta = beta;
  parameters.xi[0] = xi_real;
  parameters.xi[1] = xi_imaginary;
  parameters.twist = twist;
  parameters.g1 = inputs.bytes(g1, "g1");
  parameters.g2 = inputs.bytes(g2, "g2");
  Curve curve;
  check(pairlane_curve_define(&curve.handle, &parameters));
  return curve;
}

nb::tuple generators(const Curve& curve) {
  std::vector<uint8_t> g1(pairlane_curve_g1_size(curve.handle));
  std::vector<uint8_t> g2(pairlane_curve_g2_size(curve.handle));
  check(pairlane_curve_generators(curve.handle, g1.data(), g1.size(), g2.data(), g2.size()));
  return nb::make_tuple(to_python(g1), to_python(g2));
}

nb::tuple primes(const Curve& curve) {
  std::vector<uint8_t> p(pairlane_curve_g1_size(curve.handle) / 2);
  std::vector<uint8_t> r(p.size());
  check(pairlane_curve_primes(curve.handle, p.data(), p.size(), r.data(), r.size()));
  return nb::make_tuple(to_python(p), to_python(r));
}

nb::bytes fork_version(nb::handle network) {
  std::array<uint8_t, sizeof(pairlane_deposit::fork_version)> version{};
  check(pairlane_network_find(version.data(), Inputs().text(network, "network")));
  return to_python(version);
}

void bind(nb::module_& module) {
  // Objects that daemon threads hold at exit are no leak of ours.
  nb::set_leak_warnings(false);

  module.def("version", pairlane_version);
  module.def("verdict_name", pairlane_verdict_name);
  module.def("reason_name", pairlane_reason_name);
  module.def("reason_description", pairlane_reason_description);
  module.def("fork_version", fork_version);

  nb::class_<Curve>(module, "Curve")
      .def("generators", generators)
      .def("primes", primes)
      .def("identity", [](const Curve& self) { return std::bit_cast<uintptr_t>(self.handle); });
  module.def("curve_names", listed<pairlane_built_in_curve_count, pairlane_built_in_curve_name>);
  module.def("eta_curve_names", listed<pairlane_eta_curve_count, pairlane_eta_curve_name>);
  module.def("find_curve", find_curve);
  module.def("define_curve", define_curve);

  bind_items(module);
  bind_key_table(module);
  bind_verifier(module);
  bind_decoded(module);
  bind_groups(module);
  bind_scheduler(module);
}

}  // namespace
}  // namespace pairlane::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): nanobind's own signature.
NB_MODULE(_native, module) { pairlane::python::bind(module); }
