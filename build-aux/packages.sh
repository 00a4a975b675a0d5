# shellcheck shell=sh
# Sourced by `run` and `test`: what each needs, and how it is installed.

# shellcheck disable=SC2034
BUILD_PACKAGES="gcc libc6-dev meson ninja-build pkg-config gettext libglib2.0-dev libjson-glib-dev
  libgtk-4-dev libadwaita-1-dev libgtksourceview-5-dev libxml2-utils graphviz adwaita-icon-theme
  librsvg2-common fonts-cantarell fonts-dejavu-core shared-mime-info desktop-file-utils"

# shellcheck disable=SC2034
TEST_PACKAGES="xvfb dbus xdotool clang-format clang-tidy g++ shellcheck flake8 mypy
  appstream appstream-util groff-base libglib2.0-bin locales at-spi2-core python3-pyatspi
  git clang lld wasi-libc libclang-rt-dev-wasm32 nodejs gcc-mingw-w64-x86-64-win32"

# Installs those of the named Debian packages that are missing. Other systems are told the names.
install_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "Norn needs your system's equivalents of these Debian packages:" >&2
    echo "$*" | fold -s -w 80 >&2
    return
  fi

  missing=
  for package; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing="$missing $package"
  done
  [ -n "$missing" ] || return 0

  echo "Installing:$missing" >&2
  as_root=
  [ "$(id -u)" -eq 0 ] || as_root=sudo
  $as_root apt-get update -qq >&2
  # shellcheck disable=SC2086 # one word a package
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends $missing >&2
}
