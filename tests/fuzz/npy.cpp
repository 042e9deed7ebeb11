// libFuzzer: .npy files, with any header or with any numbers under a sound one.
#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace poslab;
  return attempt(data, size, [](const std::string& bytes) {
    if (bytes.empty() || bytes[0] < 4) return read_and_diagnose("\x93NUMPY" + bytes);
    const int cols = bytes[0] % 8 + 1;
    const std::string header = "{'descr': '>f2', 'fortran_order': True, 'shape': (" +
                               std::to_string(bytes.size() / 2 / cols) + ", " + std::to_string(cols) + ")}";
    read_and_diagnose("\x93NUMPY\x01" + std::string{'\0', static_cast<char>(header.size()), '\0'} + header +
                      bytes);
  });
}
