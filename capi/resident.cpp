// Keeps this code loaded after dlclose(), since threads may still be ending in it, or in OpenMP.
// The linker's -z nodelete would not reach somebody else's plugin that holds the static library.
#include <dlfcn.h>
#include <sys/auxv.h>

namespace pairlane::capi {
namespace {

[[gnu::constructor]] void stay_loaded() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* in_program = reinterpret_cast<const void*>(getauxval(AT_PHDR));
  Dl_info program{};
  Dl_info here{};
  dladdr(in_program, &program);
  if (dladdr(reinterpret_cast<const void*>(stay_loaded), &here) == 0) return;
  if (here.dli_fbase == program.dli_fbase) return;
  dlopen(here.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

}  // namespace
}  // namespace pairlane::capi
