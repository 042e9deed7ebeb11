# The desktop program, with the fonts that it reads from beside itself.
add_part(program poslab-desktop src/apps/desktop)
target_include_directories(poslab-desktop SYSTEM PRIVATE ${TOOLCHAIN_DIR}/include/freetype2)
if(APPLE)
  find_library(opengl OpenGL REQUIRED)
else()
  set(opengl GL)
endif()
target_link_libraries(poslab-desktop PRIVATE ui glfw ${opengl} freetype dl pthread)

foreach(font NotoSansCJKsc-VF.ttf NotoColorEmoji.ttf)
  file(COPY ${TOOLCHAIN_DIR}/fonts/${font} DESTINATION ${PROJECT_BINARY_DIR}/fonts)
endforeach()

add_custom_command(OUTPUT fonts/Inter.ttf COMMAND ${TOOLCHAIN_DIR}/bin/node web/tools/typeface.ts ${PROJECT_BINARY_DIR}/fonts/Inter.ttf
                   DEPENDS web/tools/typeface.ts package-lock.json WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_custom_target(typeface DEPENDS fonts/Inter.ttf)
add_dependencies(poslab-desktop typeface)
