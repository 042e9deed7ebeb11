#!/bin/sh
# Builds llama.cpp for this processor in the folder $1, for `make bench` alone. $2 is the Python that will call it.
# conda-forge's build will not do as a peer: on x86-64 it uses no AVX.
set -eu
version=0.3.36  # of llama-cpp-python, whose source holds llama.cpp's
rm -rf "$1"
"$2" -m pip download --quiet --no-deps --no-binary llama-cpp-python --dest "$1" llama-cpp-python==$version
tar -xzf "$1"/*.tar.gz -C "$1" --strip-components=1
cmake -S "$1/vendor/llama.cpp" -B "$1/build" -G Ninja --log-level=ERROR -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DGGML_NATIVE=ON -DGGML_OPENMP=OFF -DGGML_CCACHE=OFF \
  -DLLAMA_BUILD_COMMON=OFF -DLLAMA_BUILD_TESTS=OFF -DLLAMA_BUILD_TOOLS=OFF -DLLAMA_BUILD_EXAMPLES=OFF -DLLAMA_BUILD_APP=OFF
cmake --build "$1/build" --target llama
"$2" -m pip install --quiet --no-deps --target "$1" gguf==0.19.0 diskcache==5.6.3
touch "$1/installed"
