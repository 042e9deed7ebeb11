// Colours raw values. ColourScale in src/plot/theme.cpp does the same on the CPU.
precision highp float;
precision highp sampler2D;

uniform sampler2D cells;  // R32F
uniform vec2 filled;      // the texels across the quad; the last may be partly outside it
uniform vec2 range;
uniform vec3 ramp[7];
uniform vec3 masked;
in vec2 place;
out vec4 colour;

void main() {
  ivec2 texel = min(ivec2(place * filled), textureSize(cells, 0) - 1);
  float value = texelFetch(cells, texel, 0).r;
  float along = 6.0 * clamp((value - range.x) / (range.y - range.x), 0.0, 1.0);
  int stop = min(int(along), 5);
  colour = vec4(value < -2.9e38 ? masked : mix(ramp[stop], ramp[stop + 1], along - float(stop)), 1.0);
}
