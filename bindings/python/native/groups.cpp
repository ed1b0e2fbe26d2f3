// Group operations and precompiles, on the calling thread.
#include <vector>

#include "inputs.h"

namespace pairlane::python {
namespace {

Group make_group(const Curve& curve, pairlane_group_id id, bool trusted, bool compressed) {
  Group group{sized<pairlane_group>(), pairlane_curve_gt_size(curve.handle)};
  group.raw.curve = curve.handle;
  group.raw.id = id;
  if (trusted) group.raw.flags = PAIRLANE_GROUP_TRUSTED_ELEMENTS;
  if (id == PAIRLANE_G1) group.output_size = pairlane_curve_g1_size(curve.handle);
  if (id == PAIRLANE_G2) group.output_size = pairlane_curve_g2_size(curve.handle);
  if (compressed) group.output_size /= 2;
  return group;
}

// Gives `count` results, and as many elements.
template <class Operation, class... Arguments>
nb::tuple operate(Operation operation, const Group& group, const Verifier& verifier, size_t count,
                  const Arguments*... arguments) {
  std::vector<uint8_t> output(count * group.output_size);
  const nb::list results = judged(count, [&](pairlane_result* written) {
    return operation(verifier.handle.get(), written, output.data(), output.size(), &group.raw,
                     arguments..., count);
  });
  return nb::make_tuple(results, to_python(output));
}

template <auto Operation>
nb::tuple on_each(const Group& group, const Verifier& verifier, nb::handle given) {
  Inputs inputs;
  const std::span elements = inputs.list(given, "each element");
  return operate(Operation, group, verifier, elements.size(), elements.data());
}

nb::tuple add(const Group& group, const Verifier& verifier, nb::handle given) {
  Inputs inputs;
  std::vector<pairlane_terms> lists;
  for (const nb::handle list : given) {
    const std::span elements = inputs.list(list, "each element");
    lists.push_back({elements.data(), nullptr, elements.size()});
  }
  return operate(pairlane_group_add, group, verifier, lists.size(), lists.data());
}

nb::tuple multiply(const Group& group, const Verifier& verifier, const nb::tuple& given) {
  Inputs inputs;
  const pairlane_terms terms = inputs.terms(given);
  return operate(pairlane_group_multiply, group, verifier, terms.count, terms.elements,
                 terms.scalars);
}

nb::tuple multi_scalar(const Group& group, const Verifier& verifier, nb::handle given) {
  Inputs inputs;
  std::vector<pairlane_terms> lists;
  for (const nb::handle list : given) lists.push_back(inputs.terms(nb::tuple(list)));
  return operate(pairlane_group_multi_scalar, group, verifier, lists.size(), lists.data());
}

nb::tuple hash(const Group& group, const Verifier& verifier, nb::handle dst, nb::handle given) {
  Inputs inputs;
  const pairlane_bytes tag = inputs.bytes(dst, "dst");
  const std::span messages = inputs.list(given, "each message");
  return operate(pairlane_group_hash, group, verifier, messages.size(), &tag, messages.data());
}

nb::tuple call_precompiles(const Verifier& verifier, nb::handle given) {
  Inputs inputs;
  std::vector<pairlane_call> calls;
  for (const nb::handle each : given) {
    const nb::tuple parts(each);
    if (parts.size() != 2) throw nb::value_error("a call must be (precompile, input)");
    pairlane_call& call = calls.emplace_back();
    check(pairlane_precompile_find(&call.precompile, inputs.text(parts[0], "precompile")));
    call.input = inputs.bytes(parts[1], "input");
  }
  std::vector<pairlane_call_output> outputs(calls.size());
  const nb::list results = judged(calls.size(), [&](pairlane_result* written) {
    return pairlane_call_precompiles(verifier.handle.get(), written, outputs.data(), calls.data(),
                                     calls.size());
  });
  nb::list values;
  for (const pairlane_call_output& output : outputs) {
    values.append(to_python(std::span(output.data).first(output.size)));
  }
  return nb::make_tuple(results, values);
}

}  // namespace

void bind_groups(nb::module_& module) {
  nb::class_<Group>(module, "Group")
      .def("validate", on_each<pairlane_group_validate>)
      .def("negate", on_each<pairlane_group_negate>)
      .def("map", on_each<pairlane_group_map>)
      .def("add", add)
      .def("multiply", multiply)
      .def("multi_scalar", multi_scalar)
      .def("hash", hash);
  module.def("make_group", make_group);
  module.def("call_precompiles", call_precompiles);
}

}  // namespace pairlane::python
