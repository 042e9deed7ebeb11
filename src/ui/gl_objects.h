#pragma once

namespace poslab {

unsigned link_program(const char* vertex_source, const char* fragment_source);

/// A new texture, left bound. `filter` is GL_NEAREST or GL_LINEAR.
unsigned make_texture(int filter);

}  // namespace poslab
