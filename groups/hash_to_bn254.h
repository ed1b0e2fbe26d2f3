// The suite BN254G1_XMD:KECCAK-256_SVDW_RO_, which drand's evmnet signs with.
#pragma once

#include <span>
#include <vector>

#include "groups/hash_to_curve.h"

namespace pairlane {

// In both, the backend is that of bn254.

// The Shallue-van de Woestijne map with Z = 1 (RFC 9380, section 6.6.1), of each u below 2^384.
std::vector<NativeG1> map_to_bn254(const Backend& backend, std::span<const Integer> inputs);

std::vector<NativeG1> hash_to_bn254(const Backend& backend, std::span<const HashInput> inputs,
                                    const ParallelFor& parallel_for = nullptr);

}  // namespace pairlane
