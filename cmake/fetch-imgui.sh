#!/bin/sh
# Puts the source of Dear ImGui (1.92.2 or later) into the folder $1.
set -eu
target=$1
work=$target.download
rm -rf "$target" "$work"
mkdir -p "$work/lists/partial" "$work/cache" "$work/parts"

# Debian's signed source package, through the machine's own mirror. Nothing is installed.
from_debian() {
  command -v apt-get >/dev/null || return 1
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | head -n 1)
  [ -n "$mirror" ] || return 1
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >"$work/sources.list"
  set -- -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts" \
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)"
  (cd "$work" && apt-get "$@" update && apt-get "$@" source --download-only imgui/forky) || return 1
  mkdir "$work/source" && tar -xf "$work"/imgui_*.orig.tar.* -C "$work/source" --strip-components 1
}

from_upstream() {
  rm -rf "$work/source"
  git clone --quiet --depth 1 --branch v1.92.2b https://github.com/ocornut/imgui "$work/source"
}

from_debian || from_upstream || {
  echo "Could not download Dear ImGui. Set IMGUI_DIR to a copy of its source, 1.92.2 or later." >&2
  exit 1
}
mv "$work/source" "$target"
rm -rf "$work"
