// ImGui's triangles. The program puts the #version line in front.
uniform vec2 size;  // of the screen, in the units of `position`
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 atlas_place;
layout(location = 2) in vec4 vertex_tint;
out vec2 place;
out vec4 tint;

void main() {
  place = atlas_place;
  tint = vertex_tint;
  gl_Position = vec4((2.0 * position / size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
