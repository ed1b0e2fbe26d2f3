// The caller's pointers to decoded keys and signatures. Anything else behind one throws Failure.
#pragma once

#include <span>
#include <vector>

#include "groups/decoded.h"

namespace pairlane::capi {

PackedPoint read_decoded(const void* value, PointKind kind, const char* name);
std::vector<PackedPoint> read_decoded(const void* const* values, size_t count, PointKind kind,
                                      const char* name);

// The words of an array of `count` values.
std::span<uint64_t> room_for_decoded(void* values, size_t size, Group group, size_t count);

}  // namespace pairlane::capi
