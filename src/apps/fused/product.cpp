// The only function of poslab-fused.wasm. See `add_weights_product`.
#include "numeric/panels.h"

extern "C" [[clang::export_name("product")]] void fused_product(poslab::ConstView a, const poslab::Panels& b,
                                                                poslab::View out) {
  poslab::multiply(a, b, out, /*accumulate=*/true);
}
