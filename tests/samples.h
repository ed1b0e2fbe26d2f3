// Samples for tests, under the options of `pairlane sample` as typed members.
#pragma once

#include <string>
#include <vector>

#include "fields/text.h"
#include "schemes/catalogue.h"

namespace pairlane {

struct SampleOptions {
  uint64_t seed = 1;
  double invalid_fraction = 0;
  BlsShape shape = BlsShape::kSingle;
  size_t signers = 1;
  bool same_message = false;
  std::optional<std::string> dst = std::nullopt;
  ForkVersion fork_version = kNetworks[0].fork_version;
  std::optional<Address> withdrawal_address = std::nullopt;
  DrandScheme drand_scheme = DrandScheme::kG1Rfc9380;
  size_t pairs = 4;
  const Curve* groth16_curve = &bn254();
  size_t public_inputs = 2;
  size_t blobs = 6;
};

// A scheme is given only the options that it has.
inline std::vector<Sample> sample_claims(const Kernel& kernel, Scheme scheme,
                                         const SampleOptions& options, uint64_t first,
                                         size_t count) {
  SampleRequest request = {scheme, options.seed, options.invalid_fraction};
  const auto set = [&](std::string_view option, std::string_view text) {
    if (const SchemeOption* known = find_option(entry_of(scheme).sample_options, option)) {
      request.settings.set(*known, {.kind = Value::Kind::kCell, .text = text});
    }
  };
  if (options.shape == BlsShape::kFastAggregate) set("shape", "fast-aggregate");
  if (options.shape == BlsShape::kAggregate) set("shape", "aggregate");
  if (options.shape != BlsShape::kSingle) set("signers", std::to_string(options.signers));
  if (options.same_message) set("same-message", "");
  if (options.dst) set("dst", *options.dst);
  set("network", hex_digits(options.fork_version));
  if (options.withdrawal_address) {
    set("withdrawal-address", hex_digits(*options.withdrawal_address));
  }
  set("drand-scheme", name(options.drand_scheme));
  set("pairs", std::to_string(options.pairs));
  set("groth16-curve", options.groth16_curve->name);
  set("public-inputs", std::to_string(options.public_inputs));
  set("blobs", std::to_string(options.blobs));
  return sample_claims(kernel, request, first, count);
}

inline std::vector<Scheme> bls_schemes() {
  std::vector<Scheme> schemes;
  for (const NamedScheme& named : Bls::kSchemes) schemes.push_back(named.scheme);
  return schemes;
}

struct SampleClaim {
  BlsClaim claim;
  bool valid = false;
};

inline std::vector<SampleClaim> sample_signatures(const Kernel& kernel, Scheme scheme,
                                                  const SampleOptions& options, uint64_t first,
                                                  size_t count) {
  std::vector<SampleClaim> signatures;
  for (Sample& sample : sample_claims(kernel, scheme, options, first, count)) {
    signatures.push_back({std::get<BlsClaim>(std::move(sample.claim)), sample.valid});
  }
  return signatures;
}

}  // namespace pairlane
