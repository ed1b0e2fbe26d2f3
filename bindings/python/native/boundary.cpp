#include "boundary.h"

#include <unistd.h>

namespace pairlane::python {
namespace {

PyObject* exception_for(pairlane_status status) {
  switch (status) {
    case PAIRLANE_ERROR_ARGUMENT:
    case PAIRLANE_ERROR_UNSUPPORTED:
    case PAIRLANE_ERROR_KEY_TABLE:
    case PAIRLANE_ERROR_REFUSED:
      return PyExc_ValueError;
    case PAIRLANE_ERROR_MEMORY:
      return PyExc_MemoryError;
    case PAIRLANE_ERROR_SYSTEM:
      return PyExc_OSError;
    default:
      return PyExc_RuntimeError;
  }
}

}  // namespace

void check(pairlane_status status) {
  if (status == PAIRLANE_OK) return;
  PyErr_Format(exception_for(status), "%s", pairlane_last_error());
  throw nb::python_error();
}

// While it exits, Python before 3.14 ends a daemon thread here with pthread_exit. Unwinding through
// nanobind would abort the process, so the thread sleeps for good instead, as it does from 3.14 on.
void retake_gil(PyThreadState* thread) {
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    while (true) pause();
  }
}

nb::tuple to_python(const pairlane_result& result) {
  const bool placed = result.position != PAIRLANE_NO_POSITION;
  return nb::make_tuple(result.verdict, result.reason,
                        placed ? nb::cast(result.position) : nb::none());
}

nb::list to_python(std::span<const pairlane_result> results) {
  nb::list list;
  for (const pairlane_result& result : results) list.append(to_python(result));
  return list;
}

nb::bytes to_python(std::span<const uint8_t> bytes) {
  return nb::bytes(bytes.data(), bytes.size());
}

}  // namespace pairlane::python
