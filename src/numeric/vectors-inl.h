// The vectors that the kernels work on. The guard lets it be read once for each instruction set.
#if defined(POSLAB_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef POSLAB_VECTORS_INL
#undef POSLAB_VECTORS_INL
#else
#define POSLAB_VECTORS_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace poslab::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;

inline constexpr Floats floats;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));

// a b + c. LLVM 21 can fuse hn::MulAdd for relaxed SIMD by itself, but puts the operands in the wrong order.
HWY_INLINE Vector multiply_add(Vector a, Vector b, Vector c) {
#ifdef __wasm_relaxed_simd__
  return {wasm_f32x4_relaxed_madd(a.raw, b.raw, c.raw)};
#else
  return hn::MulAdd(a, b, c);
#endif
}

// Hides where a pointer comes from. In a loop LLVM then leaves constant offsets to WebAssembly's loads, where
// it would otherwise spend an instruction on each. On Zen 3 a bare tile gains a tenth.
HWY_INLINE void keep_offsets([[maybe_unused]] const float*& pointer) {
#if HWY_ARCH_WASM
  asm("" : "+r"(pointer));
#endif
}

}  // namespace poslab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
