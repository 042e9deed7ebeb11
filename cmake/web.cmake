# The WebAssembly modules: the headless core of the JavaScript API, the page, its workers' jobs, and Python's.
set(module_options -lembind -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sENVIRONMENT=web --no-entry)
# For gzip, which finds repeats only nearby: functions stay small, and at the end go in the order of their names.
# LLVM gives a function with one caller a bonus of 15,000 towards being inlined, and the threshold takes most of it back.
list(APPEND module_options -Wl,-mllvm,-inline-threshold=-14900 --profiling-funcs
     -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=30)
# A heap grows by a fifth at a time, which beside a model's weights would be mostly waste.
set(holds_models -sMEMORY_GROWTH_GEOMETRIC_CAP=32MB -sEXPORTED_RUNTIME_METHODS=wasmTable,wasmMemory)

# The product with a checkpoint's weights once more, with relaxed SIMD's fused multiply-add. Safari refuses a module that
# has that, so it is one of its own. It works in the memory of another, which leaves it the first 64 KB.
set(leaves_room -sGLOBAL_BASE=65536)
add_library(fused OBJECT src/apps/fused/product.cpp src/numeric/panel_kernels.cpp)
target_compile_options(fused PRIVATE -fno-lto -mrelaxed-simd -ffp-contract=off)
add_custom_command(OUTPUT poslab-fused.wasm DEPENDS $<TARGET_OBJECTS:fused> COMMAND_EXPAND_LISTS
                   COMMAND ${TOOLCHAIN_DIR}/bin/wasm-ld $<TARGET_OBJECTS:fused> --no-entry --import-memory --strip-all
                           -z stack-size=32768 --initial-memory=65536 -o poslab-fused.wasm)
add_custom_target(poslab-fused DEPENDS poslab-fused.wasm fused)

add_part(program poslab-core src/apps/bindings)
target_link_options(poslab-core PRIVATE ${module_options} ${holds_models} ${leaves_room})

add_part(program poslab-jobs src/apps/worker)
target_link_options(poslab-jobs PRIVATE ${module_options} ${holds_models} ${leaves_room})

# The interface only draws, so it too goes without clean-up code (see drawing.cmake). It must have no `catch`.
target_compile_options(ui PRIVATE -fignore-exceptions)
set_target_properties(ui PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

add_part(program poslab-page src/apps/browser)
set(listeners ${PROJECT_SOURCE_DIR}/src/apps/browser/glfw_listeners.js)
target_link_libraries(poslab-page PRIVATE ui)
target_link_options(poslab-page PRIVATE ${module_options} -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                    -sGL_TRACK_ERRORS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_EXTENSIONS_IN_PREFIXED_FORMAT=0
                    -sGL_EMULATE_GLES_VERSION_STRING_FORMAT=0 -sTEXTDECODER=2
                    -sEXPORTED_RUNTIME_METHODS=wasmExports --js-library=${listeners})
set_target_properties(poslab-page PROPERTIES LINK_DEPENDS ${listeners})

set(features simd exception-handling bulk-memory sign-ext mutable-globals nontrapping-float-to-int multivalue reference-types)
list(TRANSFORM features PREPEND --enable-)
# web/tools/labs.ts reads these, and the page's symbols.
file(WRITE ${PROJECT_BINARY_DIR}/features.txt "${features}")
# A second round of optimisation is slow, and worth it only where every kilobyte counts.
set(poslab-page_passes --one-caller-inline-max-function-size=30 --low-memory-unused -Oz)
foreach(module poslab-core poslab-jobs poslab-page)
  add_custom_command(TARGET ${module} POST_BUILD COMMAND ${TOOLCHAIN_DIR}/../extra/bin/wasm-opt ${features} ${${module}_passes}
                     --reorder-functions-by-name --symbolmap=${module}.symbols --strip-debug --optimize-level=2 --shrink-level=2
                     ${module}.wasm -o ${module}.wasm)
endforeach()

# For wasmtime, which has no JavaScript, and knows only the standard form of exceptions. Its size matters little, so it
# gets one quick round of optimisation. It takes the pow and log of the others, so that every digit is the same.
add_part(program poslab-python src/apps/python)
target_sources(poslab-python PRIVATE src/apps/cli/command_line.cpp src/apps/cli/console.cpp src/apps/cli/help.cpp)
target_link_options(poslab-python PRIVATE -O1 -Wl,--lto-O1 -lc_optz -sSTANDALONE_WASM -sASSERTIONS=0 --no-entry ${leaves_room})
set_target_properties(poslab-python PROPERTIES SUFFIX .wasm)
add_custom_command(TARGET poslab-python POST_BUILD COMMAND ${TOOLCHAIN_DIR}/../extra/bin/wasm-opt ${features} --strip-debug
                   --translate-to-exnref poslab-python.wasm -o poslab-python.wasm)
