// What call.cpp needs for the precompiles that return a point: to decode their inputs, compute, and
// encode the results.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "groups/point_codec.h"
#include "schemes/precompiles/call.h"
#include "schemes/verifier.h"

namespace pairlane {

// A call whose input has a right length, and where its result goes.
struct OpenCall {
  HeldBytes input;
  PrecompileResult* result;
};

// Calls of one precompile that computes a point.
struct PointCalls {
  Verifier& verifier;
  const Backend& backend;
  AffineLayout layout;
  size_t item_bytes;
  std::vector<OpenCall> open = {};

  template <class Op>
  [[nodiscard]] ResultsOf<Op> run(const Op& operation, ItemsOf<Op> items) const {
    return backend.run(operation, items, verifier.parallel_for());
  }

  // The point with which each item starts.
  template <size_t Degree>
  [[nodiscard]] auto decode_points(const SubgroupCheck& subgroup) const {
    std::vector<ByteView> encoded;
    for (const OpenCall& call : open) {
      for (size_t at = 0; at < call.input.size(); at += item_bytes) {
        encoded.push_back(ByteView(call.input).subspan(at, layout.size(Degree)));
      }
    }
    return decode_affine<Degree>(backend, encoded, layout, subgroup, verifier.parallel_for());
  }

  // Gives every call its outcome, and a list of term(point, the rest of its item) to each whose
  // points are all good.
  template <class Term, size_t Degree>
  Lists<Term> gather(const std::vector<CheckedPoint<Degree>>& points, const auto& term) const {
    constexpr Reason kFirstReason = Degree == 1 ? Reason::kG1BadLength : Reason::kG2BadLength;
    Lists<Term> lists;
    lists.reserve(points.size());
    std::span rest = points;
    for (const auto& [input, result] : open) {
      const auto own = rest.first(input.size() / item_bytes);
      rest = rest.subspan(own.size());
      const auto bad = std::ranges::find_if(
          own, [](const auto& checked) { return checked.fault != PointFault::kNone; });
      if (bad != own.end()) {
        result->outcome = {reason_for(bad->fault, kFirstReason), bad - own.begin()};
        continue;
      }
      for (size_t k = 0; k < own.size(); ++k) {
        const ByteView item = ByteView(input).subspan(k * item_bytes, item_bytes);
        lists.add(term(own[k].point, item.subspan(layout.size(Degree))));
      }
      lists.close();
      result->outcome = {Reason::kValid};
    }
    return lists;
  }

  // A point for each call that has not failed.
  template <size_t Degree>
  void deliver(const std::vector<NativePoint<Degree>>& points) const {
    auto point = points.begin();
    for (const auto& [input, result] : open) {
      if (result->outcome.valid()) result->output = encode_affine((point++)->plain(), layout);
    }
  }
};

// EIP-2537 forbids the subgroup check here, so any points of the curve are added.
template <size_t Degree>
void compute_additions(const PointCalls& calls) {
  const auto lists = calls.gather<NativePoint<Degree>>(
      calls.decode_points<Degree>({.skip = true}),
      [](const NativePoint<Degree>& point, ByteView /*rest*/) { return point; });
  calls.deliver(calls.run(op::Sum<Degree>{}, lists.views()));
}

// A scalar need not be below r, and its point is checked even if it is zero.
template <size_t Degree>
void compute_multiples(const PointCalls& calls) {
  const auto points = calls.decode_points<Degree>(calls.verifier.subgroup_check());
  const auto& splitter = calls.backend.curve().splitter;
  const auto lists = calls.gather<Multiple<Degree>>(
      points, [&](const NativePoint<Degree>& point, ByteView scalar) {
        return Multiple<Degree>{&point, splitter.split(Integer::from_big_endian(scalar))};
      });
  calls.deliver(calls.run(op::MultiScalar<Degree>{}, lists.views()));
}

template <size_t Degree>
void compute_maps(const PointCalls& calls) {
  std::vector<FieldHash<Degree>> elements;
  for (const auto& [input, result] : calls.open) {
    Residues<Degree> element;
    result->outcome = {Reason::kValid};
    for (uint32_t k = 0; k < Degree && result->outcome.valid(); ++k) {
      element[k] =
          Integer::from_big_endian(ByteView(input).subspan(k * calls.item_bytes, calls.item_bytes));
      if (element[k] >= calls.backend.curve().p) result->outcome = {Reason::kResidueOutOfRange, k};
    }
    if (result->outcome.valid()) elements.push_back({element});
  }
  const auto on_curve = calls.run(op::MapToCurve<Degree>{.single = true}, elements);
  calls.deliver(calls.run(op::ClearCofactor<Degree>{}, on_curve));
}

}  // namespace pairlane
