#include "ui/renderer.h"

#include <cstddef>
#include <utility>

#include "ui/gl.h"
#include "ui/gl_objects.h"

namespace poslab {
namespace {

constexpr char interface_vertex_source[] = {
#embed "interface.vert" suffix(, 0)
};
constexpr char interface_fragment_source[] = {
#embed "interface.frag" suffix(, 0)
};

const void* buffer_offset(size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): GL takes offsets so
}

void destroy(ImTextureData& texture) {
  const auto name = static_cast<GLuint>(texture.TexID);
  glDeleteTextures(1, &name);
  texture.SetTexID(ImTextureID_Invalid);
  texture.SetStatus(ImTextureStatus_Destroyed);
}

void update(ImTextureData& texture) {
  if (texture.Status == ImTextureStatus_WantDestroy && texture.UnusedFrames > 0) {
    destroy(texture);
  } else if (texture.Status == ImTextureStatus_WantCreate) {
    texture.SetTexID(make_texture(GL_LINEAR));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, texture.Width, texture.Height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texture.GetPixels());
    texture.SetStatus(ImTextureStatus_OK);
  } else if (texture.Status == ImTextureStatus_WantUpdates) {
    const ImTextureRect& changed = texture.UpdateRect;
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(texture.TexID));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, changed.y, texture.Width, changed.h, GL_RGBA, GL_UNSIGNED_BYTE,
                    texture.GetPixelsAt(0, changed.y));
    texture.SetStatus(ImTextureStatus_OK);
  }
}

}  // namespace

Renderer::Renderer() {
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  ImGui::GetIO().Fonts->TexMaxWidth = ImGui::GetIO().Fonts->TexMaxHeight = 4096;
}

void Renderer::create() {
  program_ = link_program(interface_vertex_source, interface_fragment_source);
  glGenVertexArrays(1, &vertex_array_);
  glGenBuffers(2, buffers_.data());
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[1]);
  for (GLuint attribute = 0; attribute < 3; ++attribute) glEnableVertexAttribArray(attribute);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert),
                        buffer_offset(offsetof(ImDrawVert, pos)));
  glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert),
                        buffer_offset(offsetof(ImDrawVert, uv)));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(ImDrawVert),
                        buffer_offset(offsetof(ImDrawVert, col)));
}

bool Renderer::prepare() {
  if (program_ == 0) create();
  return is_linked(program_);
}

void Renderer::render(const ImDrawData& data, Colour background) {
  if (program_ == 0) create();
  for (ImTextureData* texture : *data.Textures) update(*texture);
  const float density = data.FramebufferScale.x;
  glViewport(0, 0, static_cast<GLsizei>(data.DisplaySize.x * density),
             static_cast<GLsizei>(data.DisplaySize.y * density));
  const auto channel = [&](int i) { return static_cast<float>(background.channel(i)) / 255; };
  glClearColor(channel(0), channel(1), channel(2), 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glUseProgram(program_);
  glUniform2f(glGetUniformLocation(program_, "size"), data.DisplaySize.x, data.DisplaySize.y);
  glEnable(GL_SCISSOR_TEST);
  for (const ImDrawList* list : data.CmdLists) render_list(data, *list);
  glDisable(GL_SCISSOR_TEST);
}

void Renderer::render_list(const ImDrawData& data, const ImDrawList& list) const {
  glBindVertexArray(vertex_array_);
  glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data, GL_STREAM_DRAW);
  const auto pixels = [&](float length) { return static_cast<GLint>(length * data.FramebufferScale.x); };
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4 clip = command.ClipRect;
    if (clip.z <= clip.x || clip.w <= clip.y) continue;
    glScissor(pixels(clip.x), pixels(data.DisplaySize.y - clip.w), pixels(clip.z - clip.x),
              pixels(clip.w - clip.y));
    if (command.UserCallback) {
      command.UserCallback(&list, &command);
      continue;
    }
    glUseProgram(program_);
    glBindVertexArray(vertex_array_);
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(command.GetTexID()));
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount), GL_UNSIGNED_INT,
                   buffer_offset(command.IdxOffset * sizeof(ImDrawIdx)));
  }
}

void Renderer::release() {
  if (program_ == 0) return;
  for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) destroy(*texture);
  glDeleteProgram(std::exchange(program_, 0));
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteBuffers(2, buffers_.data());
}

}  // namespace poslab
