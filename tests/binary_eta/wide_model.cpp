#include "tests/binary_eta/wide_model.h"

#include <cassert>
#include <cstdint>

#include "binary_eta/word_routines.h"

namespace pairlane::eta {
namespace {

// What that comb asks of kernels/avx512f/bit_register.h.
struct WideRegister {
  using Raw [[gnu::vector_size(64)]] = uint64_t;
  static constexpr int kParts = 8;
  static constexpr bool kHasTernaryLogic = true;

  template <int Table>
  static Raw logic(Raw a, Raw b, Raw c) {
    Raw result{};
    unrolled<8>([&](int row) {
      if ((Table >> row & 1) == 0) return;
      result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
    });
    return result;
  }

  template <int First>
  static Raw align(Raw low, Raw high) {
    return __builtin_shufflevector(low, high, First, First + 1, First + 2, First + 3, First + 4,
                                   First + 5, First + 6, First + 7);
  }
};

void fill_wide_model(Routines& table, Layout layout) {
  assert(layout == Layout::kHorizontal && wide_model_has(*table.shape));
  using Word = BitWord<WideRegister, WideRegister::kParts>;
  if (table.shape->characteristic == 2) {
    WordRoutines<kField1223, Word>::fill_with_comb(table);
  } else {
    WordRoutines<kField509, Word>::fill_with_comb(table);
  }
}

}  // namespace

const EtaKernel kWideModel = {"model", "comb", "nothing", [] { return true; }, fill_wide_model};

}  // namespace pairlane::eta
