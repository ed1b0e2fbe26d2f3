// The rules that every function of the C API shares: exceptions become statuses, pointers are
// checked, and structs are read at the size that the caller was compiled with.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>

#include "pairlane/pairlane.h"

namespace pairlane::capi {

class Failure : public std::runtime_error {
 public:
  Failure(pairlane_status status, const std::string& message)
      : runtime_error(message), status_(status) {}
  [[nodiscard]] pairlane_status status() const { return status_; }

 private:
  pairlane_status status_;
};

// Throws PAIRLANE_ERROR_ARGUMENT.
[[noreturn]] void refuse_argument(const char* name, const char* problem);
// Throws PAIRLANE_ERROR_UNSUPPORTED, for a number that only a later release can know.
[[noreturn]] void refuse_number(const char* name, uint64_t number);

// The same for a name. `kind` is for the message: "curve".
[[noreturn]] void refuse_name(const char* kind, const char* name);
void require_known_flags(uint64_t flags, uint64_t known);

// What one of the header's constants stands for. The meanings are in the order of the numbers.
template <class Enum>
Enum read_enum(const char* name, uint64_t number, std::initializer_list<Enum> meanings) {
  if (number >= meanings.size()) refuse_number(name, number);
  return std::data(meanings)[number];
}

// For a catch block. Keeps the message for pairlane_last_error().
pairlane_status status_of_current_exception() noexcept;

template <class Body>
pairlane_status guarded(const Body& body) noexcept {
  try {
    body();
    return PAIRLANE_OK;
  } catch (...) {
    return status_of_current_exception();
  }
}

// As guarded(), for a body that fills results. After a failure, none of them reads as judged.
template <class Body>
pairlane_status guarded(pairlane_result* results, size_t count, const Body& body) noexcept {
  const pairlane_status status = guarded([&] {
    if (results == nullptr && count != 0) refuse_argument("results", "is null");
    body(std::span(results, count));
  });
  if (status != PAIRLANE_OK && results != nullptr) {
    std::fill_n(
        results, count,
        pairlane_result{PAIRLANE_UNPROCESSED, PAIRLANE_REASON_NOT_JUDGED, PAIRLANE_NO_POSITION});
  }
  return status;
}

// Whether size = count * each, with no overflow.
constexpr bool is_size_of(size_t size, size_t count, size_t each) {
  return size % each == 0 && size / each == count;
}

template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) refuse_argument(name, "is null");
  return pointer;
}

// An output, zeroed so that it holds nothing stale if the call then fails.
template <class T>
T& cleared(T* output, const char* name) {
  return *required(output, name) = T{};
}

template <class T>
std::span<T> array(T* elements, size_t count, const char* name) {
  return {count == 0 ? elements : required(elements, name), count};
}

// No struct will ever be larger, so a size beyond this was never set.
inline constexpr size_t kLargestStruct = 4096;

// The size in the first release. A struct grows at its end, with no padding, and then needs a line
// here, as the item has.
template <class T>
inline constexpr size_t kLeastSize = sizeof(T);
template <>
inline constexpr size_t kLeastSize<pairlane_item> = offsetof(pairlane_item, kzg) + sizeof(void*);

template <class T>
size_t size_of(const T* given, const char* name) {
  const size_t size = required(given, name)->struct_size;
  if (size < kLeastSize<T> || size > kLargestStruct || size % alignof(T) != 0) {
    refuse_argument(name, "has a struct_size that is not its sizeof");
  }
  return size;
}

// Fields that an older caller lacks read as zero. Those that only a newer caller has must be zero,
// since ignoring one could change what the call means.
template <class T>
T read_struct(const T* given, const char* name) {
  const std::span bytes(reinterpret_cast<const std::byte*>(given), size_of(given, name));
  const size_t known = std::min(bytes.size(), sizeof(T));
  if (std::ranges::any_of(bytes.subspan(known), [](std::byte b) { return b != std::byte{}; })) {
    throw Failure(PAIRLANE_ERROR_UNSUPPORTED,
                  std::string(name) + " sets a field that this release lacks");
  }
  T copy{};
  std::memcpy(&copy, given, known);
  return copy;
}

template <class T>
T read_options(const T* options) {
  return options == nullptr ? T{} : read_struct(options, "options");
}

// The stride of the array is the first element's size.
template <class T>
T read_element(const T* elements, size_t index, const char* name) {
  const size_t stride = size_of(elements, name);
  const auto* element =
      reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(elements) + index * stride);
  if (element->struct_size != stride)
    refuse_argument(name, "has elements whose struct_size differs");
  return read_struct(element, name);
}

template <class T>
void write_struct(T* output, T value, const char* name) {
  value.struct_size = size_of(output, name);
  std::memset(output, 0, value.struct_size);
  std::memcpy(output, &value, std::min(value.struct_size, sizeof(T)));
}

}  // namespace pairlane::capi
