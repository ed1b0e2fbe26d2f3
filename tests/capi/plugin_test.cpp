#include <dlfcn.h>
#include <gtest/gtest.h>

namespace pairlane {
namespace {

TEST(Plugin, UsesASchedulerAndStaysLoaded) {
  void* plugin = dlopen(PAIRLANE_PLUGIN, RTLD_NOW);
  ASSERT_NE(plugin, nullptr) << dlerror();
  EXPECT_TRUE(reinterpret_cast<bool (*)()>(dlsym(plugin, "plugin_works"))());
  dlclose(plugin);
  EXPECT_NE(dlopen(PAIRLANE_PLUGIN, RTLD_NOW | RTLD_NOLOAD), nullptr);
}

}  // namespace
}  // namespace pairlane
