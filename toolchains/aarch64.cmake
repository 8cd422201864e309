# GCC, for 64-bit Arm CPUs, from a machine of another kind. Tests run under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++ CACHE FILEPATH "C++ compiler")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)
# GCC notes each by-value struct whose passing changed in version 10.
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)
# The Arm libraries that toolchains/test unpacks. Debian's multiarch ones are found too.
list(APPEND CMAKE_PREFIX_PATH $ENV{HOME}/.cache/kith/aarch64/usr)
