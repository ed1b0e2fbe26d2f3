// The records that `keys add` stores.
#pragma once

#include <optional>

#include "records/label.h"
#include "records/pins.h"
#include "records/reader.h"
#include "schemes/bytes.h"

namespace pairlane::records {

struct KeyRecord {
  Bytes key;
  std::optional<Bytes> proof = std::nullopt;  // Of possession.
};

Dialect key_dialect();

// Takes a key in hex, or an object with `pubkey`, whose message and signature are ignored.
// Overwrites the label, whose scheme is that of the record or the pin, or else a scheme whose keys
// have this length. Empty if the record is refused, and the label then says why.
std::optional<KeyRecord> read_key(const RawRecord& record, const Pins& pins, Label& label);

}  // namespace pairlane::records
