# One libFuzzer program for each file in tests/fuzz, with the parsers built again for coverage.
sources_in(parser_sources src/base src/formats src/encoding src/tokenizers src/pretrained src/diagnosis src/scene
           src/runtime)
add_library(fuzzed OBJECT EXCLUDE_FROM_ALL ${parser_sources})
set_target_properties(fuzzed PROPERTIES UNITY_BUILD ${POSLAB_UNITY} UNITY_BUILD_MODE GROUP)
add_dependencies(fuzzed core)  # for the files that it generates
target_compile_options(fuzzed PUBLIC -O1 -fsanitize=fuzzer-no-link)

sources_in(fuzz_sources tests/fuzz)
add_custom_target(fuzzers)
foreach(source ${fuzz_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(fuzz-${name} PRIVATE fuzzed core)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${name})
endforeach()
