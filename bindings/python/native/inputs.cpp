#include "inputs.h"

#include <algorithm>
#include <cstring>
#include <string_view>

namespace pairlane::python {
namespace {

[[noreturn]] void refuse_type(nb::handle value, const char* name, const char* expected) {
  nb::raise_type_error("%s must be %s, not %s", name, expected, nb::inst_name(value).c_str());
}

// The bytes that hold a decoded value's words, or else null.
nb::object opaque_of(nb::handle value) {
  if (PyObject_CheckBuffer(value.ptr()) != 0 || PyLong_Check(value.ptr())) return {};
  static PyObject* const kName = PyUnicode_InternFromString("_opaque");
  nb::object opaque = nb::getattr(value, nb::handle(kName), nb::none());
  return nb::isinstance<nb::bytes>(opaque) ? opaque : nb::object();
}

}  // namespace

bool is_decoded(nb::handle value) { return opaque_of(value).is_valid(); }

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
  nb::object encoded;
  if (PyObject_CheckBuffer(value.ptr()) == 0) {
    if (!nb::hasattr(value.type(), "__bytes__")) refuse_type(value, name, "bytes-like");
    encoded = nb::steal(PyObject_Bytes(value.ptr()));
    if (!encoded.is_valid()) throw nb::python_error();
    value = encoded;
  }
  Py_buffer view;
  if (PyObject_GetBuffer(value.ptr(), &view, PyBUF_FULL_RO) != 0) throw nb::python_error();
  const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> release(&view, PyBuffer_Release);
  if (view.itemsize != 1) nb::raise_type_error("%s must be a buffer of single bytes", name);

  const auto size = static_cast<size_t>(view.len);
  PyObject* owner = view.obj;
  if (owner != nullptr && PyMemoryView_Check(owner)) owner = PyMemoryView_GET_BASE(owner);
  if (owner != nullptr && PyBytes_Check(owner) && PyBuffer_IsContiguous(&view, 'C') != 0) {
    held_.push_back(nb::borrow(owner));
    return {static_cast<const uint8_t*>(view.buf), size};
  }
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

pairlane_terms Inputs::terms(const nb::tuple& lists) {
  const std::span elements = list(lists[0], "each element");
  const std::span scalars = list(lists[1], "each scalar");
  if (elements.size() != scalars.size()) {
    throw nb::value_error("there must be a scalar for each element");
  }
  return {elements.data(), scalars.data(), elements.size()};
}

const void* Inputs::decoded(nb::handle value, size_t size, const char* name) {
  const nb::object& opaque = held_.emplace_back(opaque_of(value));
  if (!opaque.is_valid()) refuse_type(value, name, "a PublicKey or a Signature");
  const auto words = nb::borrow<nb::bytes>(opaque);
  if (words.size() != size) nb::raise_type_error("%s is not in the group of this scheme", name);
  return words.data();
}

std::span<const void* const> Inputs::decoded_list(nb::handle values, size_t size,
                                                  const char* name) {
  return read_each<const void*>(values,
                                [&](nb::handle value) { return decoded(value, size, name); });
}

}  // namespace pairlane::python
