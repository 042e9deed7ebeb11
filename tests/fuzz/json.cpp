// libFuzzer: arrays in a JSON object.
#include <array>

#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace poslab;
  return attempt(data, size, [](const std::string& bytes) {
    const std::array starts = {"{", R"({"data":[)", R"({"data":[0,1,0.84,0.54],"shape":[)",
                               R"({"before":[[1,2],[3,4]],"after":[)"};
    if (!bytes.empty()) read_and_diagnose(starts.at(bytes[0] & 3) + bytes.substr(1) + "]}");
  });
}
