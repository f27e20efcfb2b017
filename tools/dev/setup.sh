# Shared by quickstart and check, which source it from the repository's root.

BUILD_PACKAGES="g++ cmake ninja-build ccache clang-22 lld-22 llvm-22-dev libclc-22 rocm-device-libs zlib1g-dev
  libzstd-dev liblz4-dev libboost-program-options-dev libfmt-dev libmuparser-dev libyaml-cpp-dev nlohmann-json3-dev
  opencl-c-headers bubblewrap libjs-codemirror libjs-marked python3"

install_packages() {
  if ! command -v dpkg-query > /dev/null; then
    echo "This is not Debian or Ubuntu, so install the equivalents of:" "$@" >&2
    return
  fi
  missing=""
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2> /dev/null | grep -q 'ok installed' || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing$missing"
  as_root=""
  [ "$(id -u)" = 0 ] || as_root=sudo
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing > /dev/null
}

# Arguments go to CMake. An existing build folder keeps its generator.
build() {
  CMAKE_GENERATOR=Ninja cmake -B build --log-level=WARNING "$@"
  cmake --build build --parallel "$(nproc)"
}
