#include "schemes/catalogue.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "fields/text.h"

namespace pairlane {
namespace {

// In a record whose scheme does not read them, these would pass for verified.
constexpr auto kUnverifiedFields = std::to_array<Field>({
    {.name = "proof_of_possession", .other_names = {"pop"}},
    {.name = "signatures"},
    {.name = "chain_hash"},
    {.name = "blobs"},
    {.name = "cell"},
    {.name = "versioned_hashes", .other_names = {"blob_versioned_hashes", "blob_hashes"}},
    // Those of a change's message, and of a key for a table.
    {.name = "to_execution_address", .trait = Field::Trait::kLocal},
    {.name = "from_bls_pubkey", .trait = Field::Trait::kLocal},
    {.name = "validator_index", .trait = Field::Trait::kLocal},
    {.name = "key_index", .trait = Field::Trait::kLocal},
    {.name = "index", .trait = Field::Trait::kLocal},
});

template <class Family>
CatalogueEntry entry_for() {
  return {Family::kSchemes, Family::format(), Family::sample_options(),
          [](const Reading& record) -> Claim { return Family::read(record); },
          [](const Sampling& sampling) {
            std::vector<typename Family::Claim> claims = Family::sample(sampling);
            return std::vector<Claim>(std::move_iterator(claims.begin()),
                                      std::move_iterator(claims.end()));
          }};
}

// The items of one list of every entry, each once.
template <class Item>
std::vector<const Item*> gathered(const auto& list_of) {
  std::vector<const Item*> all;
  for (const CatalogueEntry& entry : catalogue()) {
    for (const Item* item : list_of(entry)) {
      if (std::ranges::count(all, item) == 0) all.push_back(item);
    }
  }
  return all;
}

}  // namespace

bool CatalogueEntry::has_pin(const SchemeOption& option) const {
  return std::ranges::count(format.pins, &option) > 0;
}

bool CatalogueEntry::has_sample_option(const SchemeOption& option) const {
  return std::ranges::count(sample_options, &option) > 0;
}

std::span<const CatalogueEntry> catalogue() {
  static const auto kEntries = [] {
    std::vector<CatalogueEntry> entries;
    for_each_family([&]<class Family>() { entries.push_back(entry_for<Family>()); });
    return entries;
  }();
  return kEntries;
}

const CatalogueEntry& entry_of(Scheme scheme) {
  return *std::ranges::find_if(catalogue(), [&](const CatalogueEntry& entry) {
    return std::ranges::count(entry.schemes, scheme, &NamedScheme::scheme) > 0;
  });
}

SchemeOptions all_pins() {
  static const auto kAll =
      gathered<SchemeOption>([](const auto& entry) { return entry.format.pins; });
  return kAll;
}

SchemeOptions all_sample_options() {
  static const auto kAll =
      gathered<SchemeOption>([](const auto& entry) { return entry.sample_options; });
  return kAll;
}

const SchemeOption* find_option(SchemeOptions options, std::string_view name) {
  const auto found = std::ranges::find(options, name, &SchemeOption::name);
  return found == options.end() ? nullptr : *found;
}

FieldList all_fields() {
  static const auto kAll = [] {
    auto all = gathered<Field>([](const auto& entry) { return entry.format.fields; });
    for (const Field& field : kUnverifiedFields) all.push_back(&field);
    return all;
  }();
  return kAll;
}

void append_claim_members(std::string& out, const Claim& claim) {
  out += ",\"scheme\":";
  append_json_string(out, name(scheme_of(claim)));
  with_family(claim, [&]<class Family>(const auto& held) { Family::write(out, held); });
}

std::vector<Sample> sample_claims(const Kernel& kernel, const SampleRequest& request,
                                  uint64_t first, size_t count) {
  const CatalogueEntry& entry = entry_of(request.scheme);
  for (const auto& setting : request.settings.all()) {
    if (entry.has_sample_option(*setting->option)) continue;
    throw std::invalid_argument(
        fmt::format("--scheme {} takes no --{}", name(request.scheme), setting->option->name));
  }
  const bool is_fraction = request.invalid_fraction >= 0 && request.invalid_fraction <= 1;
  if (!is_fraction) {
    throw std::invalid_argument("the invalid fraction must be between 0 and 1");
  }
  const Sampling sampling = {request, kernel, first, count};
  std::vector<Sample> samples;
  for (Claim& claim : entry.sample(sampling)) {
    samples.push_back({std::move(claim), !sampling.is_invalid(samples.size())});
  }
  return samples;
}

}  // namespace pairlane
