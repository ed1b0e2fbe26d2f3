#include "bench/study/findings.h"

#include <algorithm>

namespace pairlane::bench {
namespace {

bool is_vertical(const Entry& entry) { return entry.method.label() == "vertical"; }

}  // namespace

Cell winner_cell(std::span<const Entry> ranking) {
  const auto& [method, best] = ranking.front();
  std::string level;
  for (const Entry& other : ranking.subspan(1)) {
    if (are_level(best, other.timing)) level += " = " + other.method.label();
  }
  const std::string lead = " by " + factor(ranking[1].timing.ns / best.ns).text;
  Cell cell = method.label() + (level.empty() ? lead : level);
  cell.tint = level.empty() ? method.colour() : "#ffffff";
  return cell;
}

const Timing* Findings::timing(const Method& method, const std::string& operation, size_t batch,
                               size_t threads) const {
  return find_timing(measurements_, Plan::make_case(subject, method, operation, batch, threads));
}

std::vector<Entry> Findings::ranking(size_t batch) const {
  std::vector<Entry> entries;
  for (const Method& method : Plan::methods(kernel)) {
    const Timing* found = timing(method, "pairing", batch);
    if (found == nullptr) continue;
    const auto is_slower = [&](const Entry& other) { return other.timing.ns > found->ns; };
    entries.insert(std::ranges::find_if(entries, is_slower), {method, *found});
  }
  return entries;
}

bool Findings::vertical_wins(size_t batch) const {
  const std::vector<Entry> entries = ranking(batch);
  return entries.size() > 1 && is_vertical(entries[0]) &&
         !are_level(entries[0].timing, entries[1].timing);
}

bool Findings::vertical_loses(size_t batch) const {
  const std::vector<Entry> entries = ranking(batch);
  return std::ranges::none_of(entries, [&](const Entry& entry) {
    return is_vertical(entry) &&
           (&entry == entries.data() || are_level(entry.timing, entries[0].timing));
  });
}

std::optional<size_t> Findings::crossover() const {
  for (const size_t batch : Plan::batches(subject)) {
    if (vertical_wins(batch)) return batch;
  }
  return std::nullopt;
}

std::optional<size_t> Findings::lasting_crossover() const {
  std::optional<size_t> since;
  for (const size_t batch : Plan::batches(subject)) {
    if (vertical_loses(batch)) since.reset();
    if (!since && vertical_wins(batch)) since = batch;
  }
  return since;
}

}  // namespace pairlane::bench
