// Group operations on the calling thread.
#include "capi/groups.h"

#include "capi/convert.h"
#include "capi/handles.h"

namespace pairlane::capi {
namespace {

static_assert(PAIRLANE_MAX_SCALAR_SIZE == kMaxScalarBytes);

// The arguments that every operation has.
struct GroupCall {
  const pairlane_verifier* verifier;
  pairlane_result* results;
  uint8_t* output;
  size_t output_size;
  const pairlane_group* group;
  size_t count;

  // Calls operate(operations, their output).
  [[nodiscard]] pairlane_status run(const auto& operate) const {
    return guarded(results, count, [&](std::span<pairlane_result> all) {
      const GroupOperations operations = {kernel_of(verifier), read_group(group), verifier->each};
      const size_t size = operations.group.element_bytes();
      const bool compressed =
          operations.group.compresses() && is_size_of(output_size, count, size / 2);
      if (!compressed && !is_size_of(output_size, count, size)) {
        refuse_argument("output_size", "is not that of `count` elements");
      }
      std::vector<Outcome> outcomes(count);
      const std::span destination = array(output, output_size, "output");
      Bytes elements(output_size);  // The caller's may hold the inputs.
      operate(operations, ElementOutput{outcomes, elements});
      std::ranges::copy(elements, destination.begin());
      write_results(outcomes, all);
    });
  }

  [[nodiscard]] pairlane_status combine(const pairlane_terms* lists, bool with_scalars) const {
    return run([&](const GroupOperations& operations, ElementOutput sums) {
      std::vector<std::vector<GroupTerm>> terms;
      for (const pairlane_terms& list : array(lists, count, "lists")) {
        terms.push_back(read_terms(list, with_scalars));
      }
      const std::vector<std::span<const GroupTerm>> views(terms.begin(), terms.end());
      with_scalars ? operations.multi_scalar(views, sums) : operations.add(views, sums);
    });
  }
};

void require_hash(const ElementGroup& group) {
  if (group.has_hash()) return;
  throw Failure(PAIRLANE_ERROR_UNSUPPORTED,
                "only G1 and G2 of bls12-381, and G1 of bn254, have a standard map and hash");
}

}  // namespace

ElementGroup read_group(const pairlane_group* group) {
  using enum ElementGroup::Id;
  const pairlane_group given = read_struct(group, "group");
  require_known_flags(given.flags, PAIRLANE_GROUP_TRUSTED_ELEMENTS);
  if (given.id == 0) refuse_argument("id", "is not set");
  return {.curve = &prime_curve_of(given.curve),
          .id = read_enum("group", given.id, {kG1, kG1, kG2, kGt}),
          .trusted = (given.flags & PAIRLANE_GROUP_TRUSTED_ELEMENTS) != 0};
}

std::vector<GroupTerm> read_terms(const pairlane_terms& list, bool with_scalars) {
  const std::span elements = array(list.elements, list.count, "elements");
  const std::span scalars = array(list.scalars, with_scalars ? list.count : 0, "scalars");
  std::vector<GroupTerm> terms(list.count);
  for (size_t i = 0; i < elements.size(); ++i) terms[i].element = view(elements[i], "elements");
  for (size_t i = 0; i < scalars.size(); ++i) terms[i].scalar = view(scalars[i], "scalars");
  return terms;
}

extern "C" {

pairlane_status pairlane_group_validate(const pairlane_verifier* verifier, pairlane_result* results,
                                        uint8_t* output, size_t output_size,
                                        const pairlane_group* group, const pairlane_bytes* elements,
                                        size_t count) {
  const GroupCall call = {verifier, results, output, output_size, group, count};
  return call.run([&](const GroupOperations& operations, ElementOutput copies) {
    operations.validate(read_views(elements, count, "elements"), copies);
  });
}

pairlane_status pairlane_group_negate(const pairlane_verifier* verifier, pairlane_result* results,
                                      uint8_t* output, size_t output_size,
                                      const pairlane_group* group, const pairlane_bytes* elements,
                                      size_t count) {
  const GroupCall call = {verifier, results, output, output_size, group, count};
  return call.run([&](const GroupOperations& operations, ElementOutput negatives) {
    operations.negate(read_views(elements, count, "elements"), negatives);
  });
}

pairlane_status pairlane_group_multiply(const pairlane_verifier* verifier, pairlane_result* results,
                                        uint8_t* output, size_t output_size,
                                        const pairlane_group* group, const pairlane_bytes* elements,
                                        const pairlane_bytes* scalars, size_t count) {
  const GroupCall call = {verifier, results, output, output_size, group, count};
  return call.run([&](const GroupOperations& operations, ElementOutput multiples) {
    operations.multiply(read_terms({elements, scalars, count}, /*with_scalars=*/true), multiples);
  });
}

pairlane_status pairlane_group_add(const pairlane_verifier* verifier, pairlane_result* results,
                                   uint8_t* output, size_t output_size, const pairlane_group* group,
                                   const pairlane_terms* lists, size_t count) {
  const GroupCall call = {verifier, results, output, output_size, group, count};
  return call.combine(lists, /*with_scalars=*/false);
}

pairlane_status pairlane_group_multi_scalar(const pairlane_verifier* verifier,
                                            pairlane_result* results, uint8_t* output,
                                            size_t output_size, const pairlane_group* group,
                                            const pairlane_terms* lists, size_t count) {
  const GroupCall call = {verifier, results, output, output_size, group, count};
  return call.combine(lists, /*with_scalars=*/true);
}

pairlane_status pairlane_group_hash(const pairlane_verifier* verifier, pairlane_result* results,
                                    uint8_t* output, size_t output_size,
                                    const pairlane_group* group, const pairlane_bytes* dst,
                                    const pairlane_bytes* messages, size_t count) {
  const GroupCall call = {verifier, results, output, output_size, group, count};
  return call.run([&](const GroupOperations& operations, ElementOutput points) {
    require_hash(operations.group);
    const ByteView tag = view(*required(dst, "dst"), "dst");
    if (tag.empty()) refuse_argument("dst", "is empty");
    operations.hash(chars_of(tag), read_views(messages, count, "messages"), points);
  });
}

pairlane_status pairlane_group_map(const pairlane_verifier* verifier, pairlane_result* results,
                                   uint8_t* output, size_t output_size, const pairlane_group* group,
                                   const pairlane_bytes* residues, size_t count) {
  const GroupCall call = {verifier, results, output, output_size, group, count};
  return call.run([&](const GroupOperations& operations, ElementOutput points) {
    require_hash(operations.group);
    operations.map(read_views(residues, count, "residues"), points);
  });
}

}  // extern "C"
}  // namespace pairlane::capi
