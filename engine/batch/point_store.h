// Affine points in one backend's limbs, from which each lane can fetch any. In a register's layout
// a point would be spread over a cache line for each limb, so here its words lie side by side.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace pairlane {

// The point in a store's row, times lambda^turns or its negative. The default is infinity.
class StoredPoint {
 public:
  static constexpr uint32_t kMostRows = uint32_t{1} << 29;

  StoredPoint() = default;
  explicit StoredPoint(uint32_t row, uint32_t turns = 0, bool negative = false)
      : code_(row << 3 | turns << 1 | static_cast<uint32_t>(negative)) {}

  [[nodiscard]] bool is_infinity() const { return code_ == 0; }
  [[nodiscard]] uint32_t row() const { return code_ >> 3; }
  [[nodiscard]] uint32_t turns() const { return code_ >> 1 & 3; }
  [[nodiscard]] uint32_t negative() const { return code_ & 1; }

 private:
  uint32_t code_ = 0;
};

class PointStore {
 public:
  // How many values of x, and of y, a row holds. With three and two, it has the point's multiples
  // by the six units +-1, +-lambda and +-lambda^2.
  struct Layout {
    size_t xs, ys;
  };
  static constexpr Layout kPoints = {1, 1};
  static constexpr Layout kUnits = {3, 2};

  // Row 0 is zeros.
  PointStore(Layout layout, size_t words_per_coordinate)
      : xs_(layout.xs),
        coordinate_words_(words_per_coordinate),
        row_words_((layout.xs + layout.ys) * words_per_coordinate) {
    add_rows(1);
    std::fill_n(x_of({}), row_words_, 0);
  }

  // Returns the first. The rows are not initialised, and all may move.
  uint32_t add_rows(size_t count) {
    assert(rows_ + count <= StoredPoint::kMostRows);
    rows_ += count;
    // A whole register may be read from the last word on.
    lines_.resize(rows_ * row_words_ / Line::kWords + 2);
    return static_cast<uint32_t>(rows_ - count);
  }

  [[nodiscard]] const uint64_t* x_of(StoredPoint p) const { return words() + at(p, p.turns()); }
  [[nodiscard]] const uint64_t* y_of(StoredPoint p) const {
    return words() + at(p, xs_ + p.negative());
  }
  uint64_t* x_of(StoredPoint p) { return words() + at(p, p.turns()); }
  uint64_t* y_of(StoredPoint p) { return words() + at(p, xs_ + p.negative()); }

 private:
  struct alignas(64) Line {
    static constexpr size_t kWords = 8;
    Line() {}  // NOLINT(modernize-use-equals-default): a vector would then fill it with zeros.
    std::array<uint64_t, kWords> words;
  };

  [[nodiscard]] size_t at(StoredPoint p, size_t coordinate) const {
    return p.row() * row_words_ + coordinate * coordinate_words_;
  }
  [[nodiscard]] const uint64_t* words() const {
    return reinterpret_cast<const uint64_t*>(lines_.data());
  }
  uint64_t* words() { return reinterpret_cast<uint64_t*>(lines_.data()); }

  size_t xs_;
  size_t coordinate_words_;
  size_t row_words_;
  size_t rows_ = 0;
  std::vector<Line> lines_;
};

}  // namespace pairlane
