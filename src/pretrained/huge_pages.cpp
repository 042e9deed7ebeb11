#include "pretrained/huge_pages.h"

#include <sys/mman.h>

#include <new>
#include <utility>

#include "base/assert.h"

namespace poslab {

float* HugePages::take([[maybe_unused]] int64_t bytes) {
#ifdef __linux__
  if (!memory_) {
    void* mapped = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) throw std::bad_alloc();
    memory_.reset(mapped, [size = size_](void* start) { munmap(start, size); });
    madvise(mapped, size_, MADV_HUGEPAGE);  // if it is refused, small pages serve
  }
  const size_t first = std::exchange(taken_, taken_ + bytes);
  assert_that(taken_ <= size_, "HugePages::take: more than was asked for at the start");
  return reinterpret_cast<float*>(static_cast<char*>(memory_.get()) + first);
#else
  return nullptr;
#endif
}

}  // namespace poslab
