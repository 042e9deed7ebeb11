#include "ui/gl_objects.h"

#include <array>

#include "ui/gl.h"

namespace poslab {

unsigned link_program(const char* vertex_source, const char* fragment_source) {
  const GLuint program = glCreateProgram();
  const auto attach = [&](GLenum stage, const char* body) {
    const GLuint shader = glCreateShader(stage);
    const std::array sources = {glsl_version, body};
    glShaderSource(shader, sources.size(), sources.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  };
  attach(GL_VERTEX_SHADER, vertex_source);
  attach(GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(program);
  return program;
}

bool is_linked(unsigned program) {
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  return linked != GL_FALSE;
}

unsigned make_texture(int filter) {
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  return name;
}

}  // namespace poslab
