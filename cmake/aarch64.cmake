# A toolchain file for AArch64 with Debian's cross compiler. AARCH64_LIBRARIES names the folder into
# which the libraries' packages are unpacked, as `.ci/run aarch64` does.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)

set(libraries $ENV{AARCH64_LIBRARIES}/usr)
set(CMAKE_PREFIX_PATH ${libraries})
set(CMAKE_CXX_FLAGS_INIT "-isystem ${libraries}/include -isystem ${libraries}/include/aarch64-linux-gnu")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-rpath-link,${libraries}/lib/aarch64-linux-gnu")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu
  -E LD_LIBRARY_PATH=${libraries}/lib/aarch64-linux-gnu
  -E GCONV_PATH=${libraries}/lib/aarch64-linux-gnu/gconv)
set(ENV{PKG_CONFIG_LIBDIR} ${libraries}/lib/aarch64-linux-gnu/pkgconfig)
set(ENV{PKG_CONFIG_SYSROOT_DIR} $ENV{AARCH64_LIBRARIES})
