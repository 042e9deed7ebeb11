// One stretch of memory for a model's panels, on huge pages. Generation reads every weight for each token,
// and on pages of 4 KB about a tenth of its time goes on translating addresses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace poslab {

class HugePages {
 public:
  /// Nothing is allocated before the first `take`.
  explicit HugePages(int64_t bytes = 0) : size_(static_cast<size_t>(bytes)) {}

  /// The next `bytes`, all zeros. Null except on Linux.
  float* take(int64_t bytes);

 private:
  [[maybe_unused]] size_t size_;
  [[maybe_unused]] size_t taken_ = 0;
  std::shared_ptr<void> memory_;
};

}  // namespace poslab
