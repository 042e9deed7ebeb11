# Dear ImGui, from the source in IMGUI_DIR.
set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp)
if(NOT EMSCRIPTEN)
  list(APPEND imgui_sources misc/cpp/imgui_stdlib.cpp backends/imgui_impl_glfw.cpp)
endif()
list(TRANSFORM imgui_sources PREPEND ${IMGUI_DIR}/)

add_library(imgui STATIC ${imgui_sources})
target_include_directories(imgui SYSTEM PUBLIC ${IMGUI_DIR})
target_compile_definitions(imgui PUBLIC IMGUI_USER_CONFIG="ui/imgui_config.h")
target_compile_options(imgui PRIVATE -w)
set_source_files_properties(${IMGUI_DIR}/imgui_draw.cpp PROPERTIES COMPILE_OPTIONS $<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O2>)

# ImGui's core calls these for widgets and settings that the page does not have, and so the linker would keep them all.
# Under other names, the calls go to src/apps/browser/left_out.cpp.
if(EMSCRIPTEN)
  set(left_out EndTable EndColumns EndTabBar EndMenuBar EndMultiSelect TreePop Selectable TableSettingsAddSettingsHandler
               TableGcCompactSettings TableGcCompactTransientBuffers sscanf)
  list(TRANSFORM left_out REPLACE ".+" "\\0=no_\\0")
  set_source_files_properties(${IMGUI_DIR}/imgui.cpp PROPERTIES COMPILE_DEFINITIONS "${left_out}")
  target_compile_definitions(imgui PUBLIC POSLAB_TERSE_ASSERTIONS)
endif()
