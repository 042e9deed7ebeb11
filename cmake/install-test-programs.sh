#!/bin/sh
# Gets the programs that the browser and desktop tests drive, or says how to.
set -eu
have() { command -v "$1" >/dev/null; }

missing=""
[ -n "${CHROMIUM:-}" ] || have chromium || have chromium-browser || have google-chrome ||
  missing="chromium fonts-noto-cjk fonts-noto-color-emoji"
{ have Xvfb && have xdotool && have xwd; } || missing="$missing xvfb xdotool x11-apps libgl1-mesa-dri libglx-mesa0"
[ -n "$missing" ] || exit 0

if have apt-get; then
  as_root=""
  [ "$(id -u)" = 0 ] || as_root="sudo --non-interactive"
  # shellcheck disable=SC2086
  $as_root apt-get update -qq && $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends $missing && exit 0
fi
echo "The tests need these programs. On Debian: sudo apt-get install $missing" >&2
echo "Elsewhere, install their equivalents. CHROMIUM=/path/to/chrome names a browser that is not on PATH." >&2
exit 1
