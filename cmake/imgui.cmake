# Dear ImGui, from the source in IMGUI_DIR.
set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp)
if(NOT EMSCRIPTEN)
  list(APPEND imgui_sources backends/imgui_impl_glfw.cpp)
endif()
list(TRANSFORM imgui_sources PREPEND ${IMGUI_DIR}/)

add_library(imgui STATIC ${imgui_sources})
target_include_directories(imgui SYSTEM PUBLIC ${IMGUI_DIR})
target_compile_definitions(imgui PUBLIC IMGUI_USER_CONFIG="ui/imgui_config.h")
target_compile_options(imgui PRIVATE -w)
set_source_files_properties(${IMGUI_DIR}/imgui_draw.cpp PROPERTIES COMPILE_OPTIONS -O2)
