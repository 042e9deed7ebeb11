# What the core needs beyond its sources.

file(GLOB message_files CONFIGURE_DEPENDS src/base/messages/*.txt src/labs/*/messages.txt)
file(GLOB tour_files CONFIGURE_DEPENDS src/tours/*.tour)
set(languages ${PROJECT_BINARY_DIR}/texts/en.all.txt ${PROJECT_BINARY_DIR}/texts/zh.all.txt)
add_custom_command(OUTPUT ${languages} COMMAND ${TOOLCHAIN_DIR}/bin/node ${PROJECT_SOURCE_DIR}/cmake/messages.ts texts ${message_files}
                   DEPENDS cmake/messages.ts ${message_files})
# An object of its own, which the page does not link.
set_source_files_properties(src/base/shipped.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            OBJECT_DEPENDS "${languages};${tour_files}")

if(NOT EMSCRIPTEN)
  set(CMAKE_C_COMPILER ${TOOLCHAIN_DIR}/bin/clang)
endif()
enable_language(C)
add_library(utf8proc STATIC ${libraries}/utf8proc/utf8proc.c)
target_compile_options(utf8proc PRIVATE -w)
target_link_libraries(core PUBLIC utf8proc)

# Each src/labs/ID/jobs.cpp defines ID_jobs(). This lists them, for job_kinds() in runtime/jobs.h.
file(GLOB job_files CONFIGURE_DEPENDS src/labs/*/jobs.cpp)
list(TRANSFORM job_files REPLACE ".*/([^/]+)/jobs.cpp" "\\1_jobs()" OUTPUT_VARIABLE job_lists)
list(JOIN job_lists ", " job_lists)
configure_file(cmake/job_kinds.cpp.in generated/job_kinds.cpp)
target_sources(core PRIVATE ${PROJECT_BINARY_DIR}/generated/job_kinds.cpp)

target_precompile_headers(core PRIVATE ${common_headers})

# Code that loops over every cell or letter is built for speed, and the rest for size and build time.
sources_in(hot_sources src/numeric src/autodiff)
list(FILTER hot_sources EXCLUDE REGEX "/weights.cpp$")
list(APPEND hot_sources src/analysis/affine_fit.cpp src/analysis/nearest.cpp src/diagnosis/replay.cpp
     src/encoding/table_hook.cpp src/encoding/rotation_hook.cpp src/encoding/head_biases.cpp
     src/encoding/expression.cpp src/encoding/waves.cpp src/encoding/schemes/sinusoidal.cpp
     src/pretrained/checkpoint.cpp src/model/attention.cpp src/model/attention_backward.cpp src/model/mask.cpp
     src/model/sliding_window.cpp
     src/training/adam.cpp src/plot/heat.cpp src/base/unicode.cpp src/ui/screen_painter.cpp)
set_source_files_properties(${hot_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS $<IF:$<BOOL:${POSLAB_SANITIZE}>,-O1,-O3> COMPILE_FLAGS "-Wno-pass-failed -fno-lto")

if(EMSCRIPTEN)
  set(instruction_sets HWY_COMPILE_ONLY_STATIC)
else()
  # Vectors of a fixed size only, and few enough sets to keep the build short.
  set(instruction_sets "HWY_DISABLED_TARGETS=(HWY_ALL_SVE|HWY_RVV|HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")
  target_link_libraries(core PUBLIC hwy)
endif()
file(GLOB kernel_sources CONFIGURE_DEPENDS src/numeric/*_kernels.cpp)
set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_DEFINITIONS "${instruction_sets};NDEBUG")
