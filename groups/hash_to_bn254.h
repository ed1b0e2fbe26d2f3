// The suite BN254G1_XMD:KECCAK-256_SVDW_RO_, which drand's evmnet signs with.
#pragma once

#include <span>
#include <vector>

#include "groups/hash_to_curve.h"

namespace pairlane {

// The backend is that of bn254.
std::vector<NativeG1> hash_to_bn254(const Backend& backend, std::span<const HashInput> inputs,
                                    const ParallelFor& parallel_for = nullptr);

}  // namespace pairlane
