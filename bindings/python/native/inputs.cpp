#include "inputs.h"

#include <algorithm>
#include <cstring>
#include <string_view>

namespace pairlane::python {
namespace {

[[noreturn]] void refuse_type(nb::handle value, const char* name, const char* expected) {
  nb::raise_type_error("%s must be %s, not %s", name, expected, nb::inst_name(value).c_str());
}

}  // namespace

// NumPy's integers count, and its arrays do not, though they too have __index__.
bool is_integer(nb::handle value) {
  PyObject* const object = value.ptr();
  return PyIndex_Check(object) != 0 && PySequence_Check(object) == 0 && !PyBool_Check(object);
}

uint64_t to_uint64(nb::handle value, const char* name) {
  if (!is_integer(value)) refuse_type(value, name, "an integer");
  uint64_t number = 0;
  if (nb::try_cast(nb::int_(value), number)) return number;
  PyErr_Format(PyExc_ValueError, "%s must be from 0 to 2**64 - 1", name);
  throw nb::python_error();
}

pairlane_bytes Inputs::bytes(nb::handle value, const char* name) {
  if (PyObject_CheckBuffer(value.ptr()) == 0) refuse_type(value, name, "bytes-like");
  Py_buffer view;
  if (PyObject_GetBuffer(value.ptr(), &view, PyBUF_FULL_RO) != 0) throw nb::python_error();
  const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> release(&view, PyBuffer_Release);
  if (view.itemsize != 1) nb::raise_type_error("%s must be a buffer of single bytes", name);

  const auto size = static_cast<size_t>(view.len);
  auto* const copy = static_cast<uint8_t*>(memory_.allocate(std::max<size_t>(size, 1), 1));
  if (PyBuffer_ToContiguous(copy, &view, view.len, 'C') != 0) throw nb::python_error();
  return {copy, size};
}

const uint8_t* Inputs::exactly(size_t size, nb::handle value, const char* name) {
  const pairlane_bytes copy = bytes(value, name);
  if (copy.size == size) return copy.data;
  PyErr_Format(PyExc_ValueError, "%s must have %zu bytes, not %zu", name, size, copy.size);
  throw nb::python_error();
}

const char* Inputs::text(nb::handle value, const char* name) {
  if (!nb::isinstance<nb::str>(value)) refuse_type(value, name, "a str");
  Py_ssize_t size = 0;
  const char* const utf8 = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
  if (utf8 == nullptr) throw nb::python_error();
  if (std::string_view(utf8, size).find('\0') != std::string_view::npos) {
    throw nb::value_error("embedded null character");
  }
  return static_cast<char*>(std::memcpy(memory_.allocate(size + 1, 1), utf8, size + 1));
}

template <class T, class Read>
std::span<const T> Inputs::read_each(nb::handle values, const Read& read) {
  std::vector<T> gathered;
  for (const nb::handle value : values) gathered.push_back(read(value));
  T* const kept = std::pmr::polymorphic_allocator<T>(&memory_).allocate(gathered.size() + 1);
  return {kept, std::uninitialized_copy(gathered.begin(), gathered.end(), kept)};
}

std::span<const pairlane_bytes> Inputs::list(nb::handle values, const char* name) {
  return read_each<pairlane_bytes>(values, [&](nb::handle value) { return bytes(value, name); });
}

std::span<const uint64_t> Inputs::numbers(nb::handle values, const char* name) {
  return read_each<uint64_t>(values, [&](nb::handle value) { return to_uint64(value, name); });
}

std::span<const pairlane_pair> Inputs::pairs(nb::handle values) {
  return read_each<pairlane_pair>(values, [&](nb::handle pair) {
    const std::span points = list(pair, "each point of a pair");
    if (points.size() != 2) throw nb::value_error("a pair must be (g1, g2)");
    return pairlane_pair{points[0], points[1]};
  });
}

std::span<const pairlane_product> Inputs::products(nb::handle values) {
  return read_each<pairlane_product>(values, [&](nb::handle product) {
    const std::span factors = pairs(product);
    return pairlane_product{factors.data(), factors.size()};
  });
}

}  // namespace pairlane::python
