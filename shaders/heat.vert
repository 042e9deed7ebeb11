// A quad from the vertex number alone. The program puts the #version line in front.
uniform vec4 corners;  // left, top, right and bottom, in clip space
out vec2 place;        // 0 to 1 across the quad

void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(mix(corners.xy, corners.zw, place), 0.0, 1.0);
}
