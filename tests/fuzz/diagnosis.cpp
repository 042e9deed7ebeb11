// Small arrays of every shape, against every kind of expectation. Some start as a sound RoPE.
#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <cmath>

#include "encoding/rope_options.h"
#include "harness.h"

namespace poslab {
namespace {

Array fuzzed_array(FuzzedDataProvider& bytes, const std::vector<int64_t>& shape) {
  Array array{.shape = shape, .stored_shape = shape};
  std::erase(array.shape, 1);
  if (array.shape.empty()) array.shape = {1};
  array.values.resize(std::reduce(shape.begin(), shape.end(), size_t{1}, std::multiplies{}));
  for (size_t i = 0; i < array.values.size(); ++i) array.values[i] = std::cos(static_cast<float>(i * i));
  if (bytes.ConsumeBool())
    std::ranges::fill(array.values, bytes.PickValueInArray({0.0F, 1.0F, 1e-30F, 3e38F}));
  return array;
}

void disturb(FuzzedDataProvider& bytes, Array& array) {
  for (int left = bytes.ConsumeIntegralInRange(0, 8); left > 0; --left)
    array.values[bytes.ConsumeIntegralInRange<size_t>(0, array.values.size() - 1)] = bytes.PickValueInArray(
        {0.0F, 1.0F, -1.0F, 2.0F, 0.5F, 0.5403F, 0.8415F, -1e9F, -HUGE_VALF, HUGE_VALF});
}

std::string fuzzed_rope(FuzzedDataProvider& bytes) {
  const std::string scaling = bytes.PickValueInArray(
      {"none", "proportional", "proportional, factor=2", "linear, factor=4", "ntk, factor=4",
       "dynamic, factor=4, original=2", "yarn, factor=4", "llama3, factor=8, original=16",
       "longrope, factor=2, original=2", "longrope, short_factor=[1,2], long_factor=[2,3]"});
  return "rope(scaling=" + scaling + bytes.PickValueInArray({"", ", fraction=0.5", ", fraction=0.3"}) +
         bytes.PickValueInArray({"", ", base=100", ", pairs=halves", ", direction=backward"}) + ")";
}

std::string fuzzed_scheme(FuzzedDataProvider& bytes) {
  return bytes.PickValueInArray(
      {"", "none", "sinusoidal(offset=2)", "sinusoidal(waves=sine, padding=1, scale=-1)", "binary", "learned",
       "alibi(scale=2)", "t5", "rope2d", "rope2d(widths=[2,6], ladder=staggered)", "mrope(sections=[1,1,2])",
       "sinusoidal2d", "rope + alibi + window(2)", "bias", "shaw", "rope(freq=\"pair\")", "rope | none"});
}

// The frequencies, the cache or the rotation of a sound RoPE.
std::vector<Array> sound_arrays(FuzzedDataProvider& bytes) {
  const Spec rope = Spec::parse(fuzzed_rope(bytes));
  const int rows = bytes.ConsumeIntegralInRange(1, 5);
  const int dim = bytes.PickValueInArray({4, 8, 16});
  if (bytes.ConsumeBool()) {
    std::vector<Array> arrays(2, fuzzed_array(bytes, {rows, dim}));
    rope.encoding().rotate({arrays[1].values.data(), rows, dim, dim}, Positions::consecutive(rows));
    return arrays;
  }
  const std::vector<double> frequencies = inverse_frequencies(rope, {rows, dim});
  if (frequencies.empty()) return {fuzzed_array(bytes, {dim})};
  Array cosines = fuzzed_array(bytes, {rows, std::ssize(frequencies)});
  if (rows == 1) {
    cosines.values.assign(frequencies.begin(), frequencies.end());
    return {cosines};
  }
  Array sines = cosines;
  size_t cell = 0;
  for (int position = 0; position < rows; ++position) {
    for (const double frequency : frequencies) {
      cosines.values[cell] = static_cast<float>(std::cos(position * frequency));
      sines.values[cell++] = static_cast<float>(std::sin(position * frequency));
    }
  }
  return {cosines, sines};
}

Evidence any_shape(FuzzedDataProvider& bytes) {
  std::vector<int64_t> shape(bytes.ConsumeIntegralInRange(0, 3));
  for (int64_t& size : shape) size = bytes.ConsumeIntegralInRange(1, 3);
  shape.push_back(bytes.ConsumeIntegralInRange(1, 9));
  Evidence evidence{
      .arrays = {fuzzed_array(bytes, shape)},
      .axes = bytes.PickValueInArray({"", "", "", "sd", "ds", "bsd", "shd", "bhsd", "bshd", "bhds"})};
  if (bytes.ConsumeBool()) {
    Array after = evidence.arrays[0];
    const auto cols = static_cast<int>(shape.back());
    const View rows{after.values.data(), static_cast<int>(after.values.size()) / cols, cols, cols};
    if (cols > 1) Spec::parse("rope").encoding().rotate(rows, Positions::consecutive(rows.rows));
    evidence.arrays.push_back(after);
  }
  return evidence;
}

Evidence fuzzed_evidence(FuzzedDataProvider& bytes) {
  Evidence evidence = bytes.ConsumeBool() ? Evidence{sound_arrays(bytes)} : any_shape(bytes);
  disturb(bytes, evidence.arrays.back());
  if (bytes.ConsumeBool()) evidence.start = bytes.PickValueInArray({0, 1, 40, 1 << 30});
  for (int left = evidence.start ? 0 : bytes.ConsumeIntegralInRange(0, 4); left > 0; --left)
    evidence.positions.push_back(bytes.ConsumeIntegralInRange(-2, 5));
  if (evidence.positions.empty() && !evidence.start && bytes.ConsumeBool()) {
    Array ids = fuzzed_array(bytes, {bytes.ConsumeIntegralInRange(1, 3), bytes.ConsumeIntegralInRange(1, 3),
                                     bytes.ConsumeIntegralInRange(1, 5)});
    for (float& id : ids.values) id = bytes.ConsumeIntegralInRange<uint8_t>(0, 2);
    ids.role = "positions";
    evidence.arrays.push_back(ids);
  }
  const std::string spec = bytes.ConsumeBool() ? fuzzed_rope(bytes) : fuzzed_scheme(bytes);
  if (spec.empty()) return evidence;
  LayerPositions layers{
      .spec = spec, .dim = bytes.PickValueInArray({0, 4, 8, 16}), .heads = bytes.PickValueInArray({0, 3, 4})};
  layers.plain_columns = bytes.PickValueInArray({0, 2});
  if (bytes.ConsumeBool()) layers.assumed = {{.option = "pairs"}, {.option = "factor"}};
  // Without a width, a shortened array is tried at every one, which is slow.
  if (layers.dim > 0 && layers.heads > 0 && bytes.ConsumeBool()) {
    for (Array& array : evidence.arrays) array.cuts.assign(array.shape.size(), 1);
  }
  evidence.model = {.layers = {layers}};
  return evidence;
}

}  // namespace
}  // namespace poslab

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace poslab;
  FuzzedDataProvider bytes(data, size);
  return attempt(data, size, [&](const std::string&) {
    const Diagnosis found = diagnose(fuzzed_evidence(bytes));
    insist(found.given.rows() == found.reference.rows() && found.given.cols() == found.reference.cols());
    insist(is_utf8(found.explanation().in(Lang::zh)));
    insist(!found.is_cleared || found.verdict() == Conclusion::convention);
  });
}
