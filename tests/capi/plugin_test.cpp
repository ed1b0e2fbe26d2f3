#include <dlfcn.h>
#include <gtest/gtest.h>
#include <unistd.h>

namespace pairlane {
namespace {

TEST(Plugin, UsesASchedulerAndStaysLoaded) {
  alarm(60);  // A worker that needed the loader's lock would wait for ever.
  void* plugin = dlopen(PAIRLANE_PLUGIN, RTLD_NOW);
  ASSERT_NE(plugin, nullptr) << dlerror();
  EXPECT_TRUE(reinterpret_cast<bool (*)()>(dlsym(plugin, "plugin_works"))());
  dlclose(plugin);
  EXPECT_NE(dlopen(PAIRLANE_PLUGIN, RTLD_NOW | RTLD_NOLOAD), nullptr);
}

}  // namespace
}  // namespace pairlane
