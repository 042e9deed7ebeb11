#!/bin/sh
# Installs the pinned compilers and libraries under the folder $1.
set -eu
root=$1
client=$(command -v micromamba || command -v mamba || command -v conda) || {
  echo "PosLab needs a conda client on PATH: micromamba, mamba or conda." >&2
  echo "Get one from https://mamba.readthedocs.io, then run make again." >&2
  exit 1
}
create() {
  prefix=$root/$1
  shift
  rm -rf "$prefix"
  "$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

echo "Installing the toolchain into $root (about 3 GB, once)"
packages=$(grep -v '^#' "$(dirname "$0")/toolchain.txt")
[ "$(uname)" = Linux ] && packages="$packages libgl-devel=1.7.0"
# shellcheck disable=SC2086
create env $packages
# Apart, since Emscripten pins older ones: Binaryen 117 cannot link its output above -O1, and
# clang-tidy 21 spends most of its time in the standard headers.
# Python runs the lines of NumPy that the guide shows.
create extra binaryen=121 patchelf=0.19.2 clang-tools=22.1 ruff=0.16.9 python=3.14 numpy=2.5.5 mypy=1.20.0
