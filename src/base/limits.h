// Sizes past which PosLab refuses, before it allocates anything large.
#pragma once

#include <cstddef>
#include <cstdint>

namespace poslab::limits {

inline constexpr int64_t table_cells = int64_t{1} << 26;
inline constexpr int64_t start = int64_t{1} << 31;
inline constexpr int tokens = 8192;
inline constexpr int text_tokens = 32768;  // that a decoder reads through its cache
inline constexpr int64_t passage_bytes = int64_t{8} << 20;
inline constexpr size_t link_bytes = size_t{64} * 1024;
inline constexpr size_t tour_bytes = 4 * link_bytes;  // of a file, which may have comments
inline constexpr size_t formula_length = 2000;
inline constexpr int formula_depth = 64;
inline constexpr int64_t config_bytes = int64_t{4} << 20;
inline constexpr size_t json_depth = 64;
inline constexpr int64_t json_bytes = int64_t{32} << 20;  // of anything that is read as a tree
inline constexpr int64_t json_values = 5'000'000;         // in a tree, each takes about 100 bytes
inline constexpr int64_t array_bytes = 8 * table_cells + 4096;
inline constexpr int64_t context = int64_t{1} << 24;
inline constexpr int64_t browser_weight_bytes = 1'500'000'000;

// What a lab draws is recomputed while a slider moves, so it has limits of its own.
inline constexpr int64_t screen_cells = int64_t{1} << 22;
inline constexpr int64_t screen_steps = int64_t{1} << 24;   // of a formula, over all cells
inline constexpr int64_t steps_at_once = int64_t{1} << 19;  // of those, what is not left to a job
inline constexpr int screen_tokens = 512;

}  // namespace poslab::limits
