#include "engine/batch/buckets.h"

#include <bit>
#include <limits>
#include <memory>

namespace pairlane {
namespace {

// Longer lists would gain less from wider digits than they lose to the caches.
constexpr size_t kTermsPerRound = size_t{1} << 17;
// A short list's planes take more room than its terms.
constexpr size_t kListsPerRound = 128;
constexpr int kWidestDigit = 16;
// What one thread does at a time. Each task ends in some fifty inversions that few sums share.
constexpr size_t kAdditionsPerTask = size_t{1} << 16;

// Signed digits are one bit wider for as many buckets, but their planes are not the bit planes.
enum class DigitSigns : uint8_t { kUnsigned, kSigned };

// The digits of one list from one place on. There is a bucket for each from 1 to `largest`.
struct Window {
  size_t list = 0;
  int place = 0;
  uint32_t largest = 0;
};

// The terms of a list that count, and the row of the first in the store of units.
template <size_t Degree>
struct LiveTerms {
  std::vector<const Multiple<Degree>*> terms;
  uint32_t first_row = 0;
  int longest_half = 0;
  size_t total_bits = 0;  // Of all halves.

  explicit LiveTerms(std::span<const Multiple<Degree>> list) {
    terms.reserve(list.size());
    for (const Multiple<Degree>& term : list) {
      const int low = term.scalar.low.bit_length();
      const int high = term.scalar.high.bit_length();
      if (low + high == 0 || term.point->is_infinity()) continue;
      terms.push_back(&term);
      longest_half = std::max({longest_half, low, high});
      total_bits += low + high;
    }
  }
};

template <DigitSigns Signs>
struct Recoding {
  static constexpr int kSignBits = Signs == DigitSigns::kSigned ? 1 : 0;

  static uint32_t largest_digit(int width) {
    return kSignBits == 1 ? uint32_t{1} << (width - 1) : (uint32_t{1} << width) - 1;
  }

  // Signed digits are Booth's, which need no carry from below.
  static int32_t digit(const HalfScalar& half, int place, int width) {
    int32_t value = 0;
    if constexpr (Signs == DigitSigns::kSigned) {
      const uint32_t bits = place == 0 ? 2 * half.bits(0, width) : half.bits(place - 1, width + 1);
      value = static_cast<int32_t>((bits + 1) / 2 - (bits >> width << width));
    } else {
      value = static_cast<int32_t>(half.bits(place, width));
    }
    return value * (1 - 2 * static_cast<int32_t>(half.negative));
  }

  // Cuts `bits` into windows that differ by one bit at most.
  static void cut(size_t list, int bits, int count, std::vector<Window>& windows) {
    for (int place = 0; count > 0; --count) {
      const int width = (bits - place) / count;
      windows.push_back({list, place, largest_digit(width)});
      place += width;
    }
  }

  // The number of windows that takes the fewest additions. A bucket saves one, since its first
  // point is only fetched, and then costs two, and its handling.
  static int best_count(int bits, size_t total_bits) {
    constexpr double kBucketCost = 2.25;
    int best = bits;
    double least = std::numeric_limits<double>::max();
    for (int count = bits; count > 0 && count * kWidestDigit >= bits; --count) {
      const int wider = bits % count;
      const double buckets = static_cast<double>(count - wider) * largest_digit(bits / count) +
                             static_cast<double>(wider) * largest_digit(bits / count + 1);
      const double cost = static_cast<double>(total_bits) / bits * count + kBucketCost * buckets;
      if (cost >= least) continue;
      least = cost;
      best = count;
    }
    return best;
  }

  // Appends the window's buckets.
  template <size_t Degree>
  static void deal(const LiveTerms<Degree>& list, Window window, Lists<StoredPoint>& buckets) {
    const auto width = static_cast<int>(std::bit_width(window.largest));
    std::vector<std::array<int32_t, 2>> digits(list.terms.size());
    for (size_t i = 0; i < digits.size(); ++i) {
      const auto& [low, high] = list.terms[i]->scalar;
      digits[i] = {digit(low, window.place, width), digit(high, window.place, width)};
    }
    buckets.add_dealt(window.largest, [&](const auto& put) {
      uint32_t row = list.first_row;
      const auto put_unit = [&](int32_t multiple, uint32_t turns) {
        if (multiple != 0) put(std::abs(multiple) - 1, StoredPoint(row, turns, multiple < 0));
      };
      for (const auto& [low, high] : digits) {
        if (low == high) {
          put_unit(-low, 2);  // 1 + lambda = -lambda^2.
        } else {
          put_unit(low, 0);
          put_unit(high, 1);
        }
        ++row;
      }
    });
  }
};

// Sorts a window's sums by the lower half of their digits, and again by the upper half.
void narrow(Window window, std::span<const StoredPoint> sums, std::vector<Window>& windows,
            Lists<StoredPoint>& buckets) {
  const int low_bits = static_cast<int>(std::bit_width(window.largest)) / 2;
  const auto sort_by = [&](int shift, uint32_t mask) {
    windows.push_back({window.list, window.place + shift, std::min(mask, window.largest >> shift)});
    buckets.add_dealt(windows.back().largest, [&](const auto& put) {
      for (uint32_t digit = 1; digit <= window.largest; ++digit) {
        const uint32_t part = digit >> shift & mask;
        if (part != 0 && !sums[digit - 1].is_infinity()) put(part - 1, sums[digit - 1]);
      }
    });
  };
  sort_by(0, (uint32_t{1} << low_bits) - 1);
  sort_by(low_bits, ~uint32_t{0});
}

// Sets the planes that the windows cover, given their buckets.
template <size_t Degree>
void reduce_to_planes(const Backend& backend, const PointStore& units, std::vector<Window> windows,
                      Lists<StoredPoint> buckets, std::vector<Planes<Degree>>& planes) {
  for (std::unique_ptr<PointStore> terms; !windows.empty();) {
    auto store =
        std::make_unique<PointStore>(PointStore::kPoints, Degree * backend.words_per_residue());
    const std::vector<StoredPoint> sums = backend.run(
        op::StoredSum<Degree>{terms ? terms.get() : &units, store.get()}, buckets.views());

    buckets.clear();
    std::vector<Window> narrower;
    std::vector<StoredPoint> finished;
    std::vector<NativePoint<Degree>*> places;
    std::span<const StoredPoint> rest = sums;
    for (const Window window : windows) {
      if (window.largest > 1) {
        narrow(window, rest, narrower, buckets);
      } else if (!rest[0].is_infinity()) {
        finished.push_back(rest[0]);
        places.push_back(&planes[window.list][window.place]);
      }
      rest = rest.subspan(window.largest);
    }
    const auto points = backend.run(op::FetchStored<Degree>{store.get()}, finished);
    for (size_t i = 0; i < points.size(); ++i) *places[i] = points[i];
    windows = std::move(narrower);
    terms = std::move(store);
  }
}

template <size_t Degree, DigitSigns Signs>
std::vector<Planes<Degree>> planes_of(const Backend& backend, ListViews<Multiple<Degree>> lists,
                                      const ParallelFor& parallel_for) {
  using Digits = Recoding<Signs>;
  std::vector<LiveTerms<Degree>> live(lists.begin(), lists.end());
  std::vector<typename op::StoreUnits<Degree>::Item> rows;
  std::vector<Planes<Degree>> planes(lists.size());
  std::vector<Window> windows;
  for (size_t i = 0; i < lists.size(); ++i) {
    if (live[i].terms.empty()) continue;
    live[i].first_row = static_cast<uint32_t>(1 + rows.size());
    for (const Multiple<Degree>* term : live[i].terms)
      rows.push_back({term->point, static_cast<uint32_t>(1 + rows.size())});
    const int bits = live[i].longest_half + Digits::kSignBits;
    planes[i].resize(bits);
    Digits::cut(i, bits, Digits::best_count(bits, live[i].total_bits), windows);
  }
  PointStore units(PointStore::kUnits, Degree * backend.words_per_residue());
  units.add_rows(rows.size());
  std::ignore = backend.run(op::StoreUnits<Degree>{&units}, rows, parallel_for);

  std::vector<std::vector<Window>> tasks;
  size_t additions = kAdditionsPerTask;
  for (const Window window : windows) {
    if (additions >= kAdditionsPerTask) {
      tasks.emplace_back();
      additions = 0;
    }
    tasks.back().push_back(window);
    additions += 2 * live[window.list].terms.size() + window.largest;
  }
  for_each_slice(parallel_for, tasks.size(), 1, [&](size_t task, size_t /*count*/) {
    size_t halves = 0;
    for (const Window window : tasks[task]) halves += 2 * live[window.list].terms.size();
    Lists<StoredPoint> buckets;
    buckets.reserve(halves);
    for (const Window window : tasks[task]) Digits::deal(live[window.list], window, buckets);
    reduce_to_planes<Degree>(backend, units, tasks[task], std::move(buckets), planes);
  });
  return planes;
}

}  // namespace

template <size_t Degree>
std::vector<Planes<Degree>> bit_planes(const Backend& backend, ListViews<Multiple<Degree>> lists,
                                       const ParallelFor& parallel_for) {
  return planes_of<Degree, DigitSigns::kUnsigned>(backend, lists, parallel_for);
}

// With lanes to spare, a list's additions are spread over several. Its doublings cannot be.
template <size_t Degree>
std::vector<NativePoint<Degree>> sum_planes(const Backend& backend,
                                            std::span<const Planes<Degree>> planes,
                                            const ParallelFor& parallel_for) {
  using Points = std::span<const NativePoint<Degree>>;
  std::vector<Points> lists(planes.begin(), planes.end());
  const size_t pieces = backend.width() / std::max<size_t>(1, lists.size());
  if (pieces < 3) return backend.run(op::Horner<Degree>{1}, lists, parallel_for);

  size_t length = 1;
  for (const Points list : lists) length = std::max(length, (list.size() + pieces - 1) / pieces);
  std::vector<Points> cut;
  for (Points rest : lists) {
    for (size_t i = 0; i < pieces; ++i) {
      cut.push_back(rest.first(std::min(length, rest.size())));
      rest = rest.subspan(cut.back().size());
    }
  }
  const std::vector<NativePoint<Degree>> partial = backend.run(op::Horner<Degree>{1}, cut);
  for (size_t i = 0; i < lists.size(); ++i) lists[i] = Points(partial).subspan(i * pieces, pieces);
  return backend.run(op::Horner<Degree>{length}, lists);
}

template <size_t Degree>
std::vector<NativePoint<Degree>> sum_by_buckets(const Backend& backend,
                                                ListViews<Multiple<Degree>> lists,
                                                const ParallelFor& parallel_for) {
  using Terms = std::span<const Multiple<Degree>>;
  std::vector<Terms> slabs;
  std::vector<size_t> slabs_in_list;
  for (Terms rest : lists) {
    slabs_in_list.push_back((rest.size() + kTermsPerRound - 1) / kTermsPerRound);
    for (size_t left = slabs_in_list.back(); left > 0; --left) {
      slabs.push_back(rest.first(rest.size() / left));
      rest = rest.subspan(slabs.back().size());
    }
  }

  std::vector<NativePoint<Degree>> sums;
  for (ListViews<Multiple<Degree>> rest = slabs; !rest.empty();) {
    size_t count = 0;
    for (size_t terms = 0; count < std::min(rest.size(), kListsPerRound); ++count) {
      terms += rest[count].size();
      if (terms > kTermsPerRound) break;
    }
    const auto planes =
        planes_of<Degree, DigitSigns::kSigned>(backend, rest.first(count), parallel_for);
    std::ranges::copy(sum_planes<Degree>(backend, planes, parallel_for), std::back_inserter(sums));
    rest = rest.subspan(count);
  }
  if (std::ranges::count(slabs_in_list, 1) == std::ssize(lists)) return sums;

  std::vector<std::span<const NativePoint<Degree>>> by_list;
  std::span<const NativePoint<Degree>> rest = sums;
  for (const size_t count : slabs_in_list) {
    by_list.push_back(rest.first(count));
    rest = rest.subspan(count);
  }
  return backend.run(op::Sum<Degree>{}, by_list);
}

template std::vector<Planes<1>> bit_planes(const Backend&, ListViews<Multiple<1>>,
                                           const ParallelFor&);
template std::vector<Planes<2>> bit_planes(const Backend&, ListViews<Multiple<2>>,
                                           const ParallelFor&);
template std::vector<NativeG1> sum_planes(const Backend&, std::span<const Planes<1>>,
                                          const ParallelFor&);
template std::vector<NativeG2> sum_planes(const Backend&, std::span<const Planes<2>>,
                                          const ParallelFor&);
template std::vector<NativeG1> sum_by_buckets(const Backend&, ListViews<Multiple<1>>,
                                              const ParallelFor&);
template std::vector<NativeG2> sum_by_buckets(const Backend&, ListViews<Multiple<2>>,
                                              const ParallelFor&);

}  // namespace pairlane
