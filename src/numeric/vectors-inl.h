// The vectors that the kernels work on. The guard lets it be read once for each instruction set.
#if defined(POSLAB_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef POSLAB_VECTORS_INL
#undef POSLAB_VECTORS_INL
#else
#define POSLAB_VECTORS_INL
#endif

#include <hwy/highway.h>

namespace poslab::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;

inline constexpr Floats floats;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));

}  // namespace poslab::HWY_NAMESPACE

#endif
