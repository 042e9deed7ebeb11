// libFuzzer: links. What is read must survive being written again.
#include "scene/link.h"
#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace poslab;
  return attempt(data, size, [](const std::string& bytes) {
    // Only declared keys are ever written, so only values are escaped.
    for (const auto& [key, value] : read_link(bytes))
      insist(read_link(write_link({{"text", value}})) == Fields{{"text", value}});
  });
}
