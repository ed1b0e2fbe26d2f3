// Calling the C API from Python: statuses become exceptions, and other threads run meanwhile.
#pragma once

#include <nanobind/nanobind.h>
#include <pairlane/pairlane.h>

#include <memory>
#include <span>
#include <vector>

namespace pairlane::python {

namespace nb = nanobind;

struct Verifier {
  std::shared_ptr<pairlane_verifier> handle;
};

struct KeyTable {
  std::shared_ptr<pairlane_key_table> handle;
};

struct Curve {
  const pairlane_curve* handle = nullptr;
};

struct Group {
  pairlane_group raw;
  size_t output_size;
};

// Of a key or a signature, given the size of its compressed form.
inline size_t decoded_size(size_t compressed_size) {
  constexpr size_t kCompressedG1Size = 48;
  return compressed_size == kCompressedG1Size ? sizeof(pairlane_decoded_g1)
                                              : sizeof(pairlane_decoded_g2);
}

inline const pairlane_key_table* handle_of(const KeyTable* table) {
  return table == nullptr ? nullptr : table->handle.get();
}

template <class T>
T sized() {
  T value{};
  value.struct_size = sizeof(T);
  return value;
}

// Raises the exception for this thread's latest error, if the status is one.
void check(pairlane_status status);

void retake_gil(PyThreadState* thread);

// `call` may not touch Python's objects, or throw.
template <class Call>
pairlane_status without_gil(const Call& call) {
  PyThreadState* const thread = PyEval_SaveThread();
  const pairlane_status status = call();
  retake_gil(thread);
  return status;
}

// (verdict, reason, position), and a list of them.
nb::tuple to_python(const pairlane_result& result);
nb::list to_python(std::span<const pairlane_result> results);
nb::bytes to_python(std::span<const uint8_t> bytes);

// call(results) writes `count` of them.
template <class Call>
nb::list judged(size_t count, const Call& call) {
  std::vector<pairlane_result> results(count);
  check(without_gil([&] { return call(results.data()); }));
  return to_python(results);
}

// call(fault) makes one thing from many inputs. Returns None, or the fault that stopped it.
template <class Call>
nb::object fault_of(const Call& call) {
  pairlane_result fault{};
  const pairlane_status status = without_gil([&] { return call(&fault); });
  if (status == PAIRLANE_ERROR_REFUSED) return to_python(fault);
  check(status);
  return nb::none();
}

void bind_decoded(nb::module_& module);
void bind_groups(nb::module_& module);
void bind_key_table(nb::module_& module);
void bind_items(nb::module_& module);
void bind_verifier(nb::module_& module);
void bind_scheduler(nb::module_& module);

}  // namespace pairlane::python
