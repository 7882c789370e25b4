# A 32-bit ARM processor with no operating system, whose standard library has no threads. QEMU runs what it builds.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_CXX_FLAGS_INIT "-march=armv7-a -mthumb -Wno-psabi")
set(CMAKE_EXE_LINKER_FLAGS_INIT "--specs=rdimon.specs -Wl,--gc-sections")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-arm)
set(CMAKE_PROJECT_graft_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/headers_only.cmake)
