// Blobs, as verify_blob_kzg_proof of EIP-4844 judges them: the proof opens the commitment at a hash
// of both, to the value that the blob's polynomial has there.
#pragma once

#include "engine/scalars/scalars.h"
#include "schemes/family.h"

namespace pairlane {

inline constexpr Scheme kKzgBlob{14};

inline constexpr Reason kBlobBadLength{440};
inline constexpr Reason kBlobOutOfRange{441};

struct BlobClaim {
  HeldBytes blob;
  HeldBytes commitment;
  HeldBytes proof;

  friend bool operator==(const BlobClaim&, const BlobClaim&) = default;
};

struct KzgBlobs : SchemeFamily<BlobClaim> {
  static std::string element(size_t position);

  static constexpr std::array kSchemes = {NamedScheme{kKzgBlob, "kzg-blob"}};
  static constexpr auto kReasons = std::to_array<ReasonText>({
      {kBlobBadLength, "blob_bad_length", "the blob does not have 131072 bytes"},
      {kBlobOutOfRange, "blob_out_of_range", "the blob has a number at or above r", element},
  });

  static size_t extra_cost(const Claim& /*claim*/) { return 2; }
  static size_t bulk_bytes(const Claim& claim) { return claim.blob.size(); }
  static void reduce(Cases cases, Reducer& reducer);

  static const RecordFormat& format();
  static Claim read(const Reading& record);
  static void write(std::string& out, const Claim& claim);
  static std::vector<Claim> sample(const Sampling& range);
};

}  // namespace pairlane
