// The suite BN254G1_XMD:KECCAK-256_SVDW_RO_, which drand's evmnet signs with.
#pragma once

#include <span>
#include <vector>

#include "schemes/hash_to_curve.h"

namespace pairlane {

// The Shallue-van de Woestijne map with Z = 1 (RFC 9380, section 6.6.1). Reduces u first.
G1Point map_to_bn254(const Integer& u);

// The backend is that of bn254.
std::vector<G1Point> hash_to_bn254(const Backend& backend, std::span<const HashInput> inputs,
                                   const ParallelFor& parallel_for = nullptr);

}  // namespace pairlane
