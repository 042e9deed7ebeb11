# The two WebAssembly modules: the headless core of the JavaScript API, and the page.
set(module_options -lembind -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sENVIRONMENT=web --no-entry)

add_part(program poslab-core src/apps/bindings)
target_link_options(poslab-core PRIVATE ${module_options})

add_part(program poslab-page src/apps/browser)
set(listeners ${PROJECT_SOURCE_DIR}/src/apps/browser/glfw_listeners.js)
target_link_libraries(poslab-page PRIVATE ui)
target_link_options(poslab-page PRIVATE ${module_options} -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                    --js-library=${listeners})
set_target_properties(poslab-page PROPERTIES LINK_DEPENDS ${listeners})
