# Compiler settings for every target. Masks rely on infinities, so there is no -ffast-math.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include_directories(src)
cmake_path(SET libraries NORMALIZE ${TOOLCHAIN_DIR}/../libraries)  # from fetch-libraries.sh
include_directories(SYSTEM ${libraries} ${libraries}/simdutf/include)
add_compile_definitions(POSLAB_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-c23-extensions -Wno-c++26-extensions -Wno-missing-field-initializers
                    --embed-dir=${PROJECT_BINARY_DIR}/texts --embed-dir=${PROJECT_SOURCE_DIR}/shaders
                    --embed-dir=${PROJECT_SOURCE_DIR}/src/tours)

if(EMSCRIPTEN)
  # Only these folders: the rest of the toolchain's include/ belongs to the native system.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
  foreach(library hwy doctest nlohmann)
    file(CREATE_LINK ${TOOLCHAIN_DIR}/include/${library} ${PROJECT_BINARY_DIR}/include/${library} SYMBOLIC)
  endforeach()
  include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)
  # The second line is for the download: optimisation across files, a std::function without a class for each lambda,
  # and no sizes passed to `delete`.
  add_compile_options(-Oz -msimd128 -fwasm-exceptions -Wno-version-check
                      -flto -D_LIBCPP_ABI_OPTIMIZED_FUNCTION -fno-sized-deallocation)
  add_link_options(-Oz -msimd128 -fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
                   -sSTACK_SIZE=1MB)
else()
  include_directories(SYSTEM ${TOOLCHAIN_DIR}/include)
  link_directories(${TOOLCHAIN_DIR}/lib)
  if(NOT APPLE)
    add_link_options(-fuse-ld=lld -static-libstdc++ -static-libgcc)
  endif()
  if(POSLAB_SANITIZE)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -O0 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
    add_link_options(${sanitizers})
  else()
    add_compile_options(${POSLAB_OPTIMIZE})
  endif()
endif()

# To precompile.
set(common_headers <algorithm> <array> <cmath> <functional> <map> <memory> <numeric> <optional> <span> <string> <utility>
                   <variant> <vector> src/figure/kinds/diagram.h src/runtime/lab.h)
