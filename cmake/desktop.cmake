# The desktop program, with the fonts that it reads from beside itself.
add_part(program poslab-desktop src/apps/desktop)
target_include_directories(poslab-desktop SYSTEM PRIVATE ${TOOLCHAIN_DIR}/include/freetype2)
target_link_libraries(poslab-desktop PRIVATE ui glfw GL freetype dl pthread)

foreach(font NotoSansCJKsc-VF.ttf NotoEmoji-Regular.ttf)
  file(COPY ${TOOLCHAIN_DIR}/fonts/${font} DESTINATION ${PROJECT_BINARY_DIR}/fonts)
endforeach()
