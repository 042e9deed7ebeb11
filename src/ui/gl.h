// WebGL 2 in the browser, OpenGL 3.3 on the desktop.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
namespace poslab {
inline constexpr const char* glsl_version = "#version 300 es\n";
}
#else
#ifdef __APPLE__
#define GL_SILENCE_DEPRECATION
#include <OpenGL/gl3.h>
#else
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#endif
namespace poslab {
inline constexpr const char* glsl_version = "#version 330 core\n";
}
#endif
