#include "ui/heat_renderer.h"

#include "ui/gl.h"
#include "ui/gl_objects.h"

namespace poslab {
namespace {

constexpr char heat_vertex_source[] = {
#embed "heat.vert" suffix(, 0)
};
constexpr char heat_fragment_source[] = {
#embed "heat.frag" suffix(, 0)
};

// What one heat map needs when ImGui's renderer reaches it.
struct Draw {
  GLuint program;
  GLuint vertex_array;
  GLuint texture;
  Rect area;
  Point filled;
  ColourScale scale;
};

void set_colours(GLint location, std::span<const Colour> colours) {
  std::vector<float> channels;
  for (const Colour colour : colours) {
    for (int i = 0; i < 3; ++i) channels.push_back(static_cast<float>(colour.channel(i)) / 255);
  }
  glUniform3fv(location, static_cast<GLsizei>(colours.size()), channels.data());
}

void render(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  const Draw& draw = *static_cast<const Draw*>(command->UserCallbackData);
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const auto uniform = [&](const char* name) { return glGetUniformLocation(draw.program, name); };
  glUseProgram(draw.program);
  glBindVertexArray(draw.vertex_array);
  glBindTexture(GL_TEXTURE_2D, draw.texture);
  glUniform4f(uniform("corners"), 2 * draw.area.x / size.x - 1, 1 - 2 * draw.area.y / size.y,
              2 * draw.area.right() / size.x - 1, 1 - 2 * draw.area.bottom() / size.y);
  glUniform2f(uniform("filled"), draw.filled.x, draw.filled.y);
  glUniform2f(uniform("range"), draw.scale.low, draw.scale.high);
  set_colours(uniform("ramp"), draw.scale.ramp);
  set_colours(uniform("masked"), {&draw.scale.masked, 1});
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace

void HeatRenderer::create() {
  program_ = link_program(heat_vertex_source, heat_fragment_source);
  glGenVertexArrays(1, &vertex_array_);
}

bool HeatRenderer::prepare() {
  if (program_ == 0) create();
  return is_linked(program_);
}

void HeatRenderer::add(ImDrawList& list, Rect area, const HeatPatch& patch, const ColourScale& scale) {
  if (program_ == 0) create();
  Draw draw{program_, vertex_array_, texture_for(patch), area, {patch.cols.filled(), patch.rows.filled()},
            scale};
  list.AddCallback(render, &draw, sizeof draw);
}

unsigned HeatRenderer::texture_for(const HeatPatch& patch) {
  for (Texture& texture : textures_) {
    if (texture.values == patch.values && texture.rows == patch.rows && texture.cols == patch.cols) {
      texture.used = true;
      return texture.name;
    }
  }
  const Matrix cells = reduced(patch);
  const GLuint name = make_texture(GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, cells.cols(), cells.rows(), 0, GL_RED, GL_FLOAT,
               cells.values().data());
  textures_.push_back({patch.values, patch.rows, patch.cols, name});
  return name;
}

void HeatRenderer::end_frame() {
  for (const Texture& texture : textures_) {
    if (!texture.used) glDeleteTextures(1, &texture.name);
  }
  std::erase_if(textures_, [](const Texture& texture) { return !texture.used; });
  for (Texture& texture : textures_) texture.used = false;
}

void HeatRenderer::release() {
  for (const Texture& texture : textures_) glDeleteTextures(1, &texture.name);
  textures_.clear();
  if (program_ == 0) return;
  glDeleteProgram(std::exchange(program_, 0));
  glDeleteVertexArrays(1, &vertex_array_);
}

}  // namespace poslab
