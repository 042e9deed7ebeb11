#!/bin/sh
# Installs PyTorch and Transformers into the folder $1, for `make test-models` and `make bench` alone.
set -eu
client=$(command -v micromamba || command -v mamba || command -v conda)
rm -rf "$1"
"$client" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge python=3.12 pytorch-cpu=2.13 pip
"$1/bin/pip" install --quiet transformers==5.27.1 onnx==1.24.0 pytest==9.2.0 wasmtime==51.0.0
