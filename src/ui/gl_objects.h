#pragma once

namespace poslab {

unsigned link_program(const char* vertex_source, const char* fragment_source);

/// False if one of its shaders did not compile. Asking waits for the driver.
bool is_linked(unsigned program);

/// A new texture, left bound. `filter` is GL_NEAREST or GL_LINEAR.
unsigned make_texture(int filter);

}  // namespace poslab
