// libFuzzer: tours' files. What is read must survive being written again.
#include "runtime/tour.h"
#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace poslab;
  return attempt(data, size, [](const std::string& bytes) {
    const std::string text = tour_in_file("PosLab tour 1\nscene: lab=order\n" + bytes);
    insist(tour_in_file(text) == text);
  });
}
