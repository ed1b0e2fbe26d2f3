// Python's values, as the C API takes them. Those that another thread could change once the GIL is
// released are copied. A value of the wrong type raises TypeError, which gives the `name` passed
// with it.
#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "boundary.h"

namespace pairlane::python {

bool is_integer(nb::handle value);
bool is_decoded(nb::handle value);  // A PublicKey or a Signature.
uint64_t to_uint64(nb::handle value, const char* name);

// What its functions return lasts as long as it does.
class Inputs {
 public:
  // Any buffer of bytes, or an object with __bytes__. Even an empty one gets an address. The
  // memory of a `bytes` cannot change, so it is held and not copied, in a memoryview too.
  pairlane_bytes bytes(nb::handle value, const char* name);
  // Another size raises ValueError.
  const uint8_t* exactly(size_t size, nb::handle value, const char* name);
  std::span<const pairlane_bytes> list(nb::handle values, const char* name);
  std::span<const uint64_t> numbers(nb::handle values, const char* name);
  const char* text(nb::handle value, const char* name);
  std::span<const pairlane_pair> pairs(nb::handle values);
  std::span<const pairlane_product> products(nb::handle values);
  // (elements, scalars)
  pairlane_terms terms(const nb::tuple& lists);
  // A decoded value of this size. It cannot change, so it is held and not copied.
  const void* decoded(nb::handle value, size_t size, const char* name);
  std::span<const void* const> decoded_list(nb::handle values, size_t size, const char* name);

  template <class T>
  const T* keep(const T& value) {
    return std::pmr::polymorphic_allocator<>(&memory_).new_object<T>(value);
  }

 private:
  template <class T, class Read>
  std::span<const T> read_each(nb::handle values, const Read& read);

  std::pmr::monotonic_buffer_resource memory_;
  std::vector<nb::object> held_;
};

}  // namespace pairlane::python
