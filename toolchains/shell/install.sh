# shellcheck shell=bash
# Installs what a job needs, or exits with the commands that would. Writes only to standard error.

# The default of KITH_CUDA_PATH in nvidia.cmake.
cuda_path=$HOME/.cache/kith/cuda-12
disassembler_path=$HOME/.cache/kith/nvdisasm
# Where aarch64.cmake looks for Arm libraries.
arm_path=$HOME/.cache/kith/aarch64

say() { printf 'kith: %s\n' "$@" >&2; }

die() {
  say "$@"
  exit 1
}

has_command() { command -v "$1" >/dev/null; }

# Prints the Debian packages for one need: a preset, `program`, `tests`, `benchmarks`, `lint`
# or `ci`.
packages_for() {
  local library='cmake ninja-build libhwy-dev libeigen3-dev'
  local clang="$library clang-19 libomp-19-dev"
  local offload="$clang clang-tools-19 lld-19 llvm-19"
  case $1 in
    gcc) echo "$library g++ make" ;;
    host) echo "$clang" ;;
    sanitize | threads) echo "$clang libclang-rt-19-dev llvm-19" ;;
    offload-x86 | nvidia) echo "$offload" ;;
    amd) echo "$offload rocm-device-libs" ;;
    aarch64) echo "$library g++-aarch64-linux-gnu qemu-user" ;;
    program) echo libcli11-dev libfast-float-dev nlohmann-json3-dev ;;
    tests) echo libgtest-dev libgmock-dev librapidcheck-dev gfortran libopenmpi-dev openmpi-bin ;;
    benchmarks) echo libbenchmark-dev libembree-dev libnanoflann-dev ;;
    lint) echo git clang-format-19 clang-tidy-19 shellcheck mypy flake8 ;;
    ci) echo ccache gcc git dpkg-dev file ;;
    *) die "'$1' is not a preset; choose host, gcc, offload-x86, nvidia, amd, aarch64, sanitize or threads" ;;
  esac
}

# A package that is one command also counts as installed if that command came from elsewhere.
is_installed() {
  has_command "${1/ninja-build/ninja}" ||
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

install_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ! has_command apt-get; then
    # Libraries may well be there under other names, and CMake names any that is not.
    say "there is no apt here; the build needs your system's equivalents of these Debian packages:" \
      "  ${missing[*]}"
    has_command cmake && has_command ninja || exit 1
    return 0
  fi

  local by_hand=("run this as root, then try again:" "  apt-get update && apt-get install ${missing[*]}")
  if ((EUID != 0)); then
    has_command sudo || die "packages are missing and there is no sudo" "${by_hand[@]}"
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  # One unreachable source fails the update, yet the others may hold all that is needed.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || true

  # Debian holds one version of LLVM's OpenMP runtime at a time. Nothing else may be removed.
  local removed install=(apt-get install --no-install-recommends "${missing[@]}")
  removed=$("${install[@]}" --simulate | awk '$1 == "Remv" { print $2 }') ||
    die "apt cannot install these packages" "${by_hand[@]}"
  if [[ $removed ]]; then
    say "this removes ${removed//$'\n'/ }"
    if grep -qv '^libomp' <<<"$removed"; then die "that is for you to decide" "${by_hand[@]}"; fi
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive "${install[@]}" -qq \
    </dev/null >&2 || die "the installation failed" "${by_hand[@]}"
}

install_cuda_assembler() {
  local create=(micromamba create --yes --prefix "$cuda_path" --override-channels --channel conda-forge
    cuda-nvcc-tools=12.9)
  if [[ ! -x $cuda_path/bin/ptxas || ! -x $cuda_path/bin/nvlink ]]; then
    has_command micromamba ||
      die "the nvidia build needs ptxas and nvlink of CUDA 12.5 to 12.9 in $cuda_path/bin" \
        "make $cuda_path a link to such a toolkit, or install micromamba and run:" "  ${create[*]}"
    say "installing the assembler of CUDA 12.9 into $cuda_path"
    "${create[@]}" --quiet </dev/null >&2 || die "this failed:" "  ${create[*]}"
  fi
  mkdir -p "$cuda_path/include" # clang takes a folder for CUDA only if it has this
}

install_cuda_disassembler() {
  [[ -x $disassembler_path/bin/nvdisasm ]] ||
    micromamba create --yes --quiet --prefix "$disassembler_path" --override-channels \
      --channel conda-forge cuda-nvdisasm </dev/null >&2 || die "micromamba cannot install nvdisasm"
}

# Unpacks Debian's Arm libraries into a folder of their own, with a package index of their own.
# Installing them as a second architecture would force this machine's C library to their version.
install_arm_libraries() {
  local packages=(libhwy1 libhwy-dev libgtest-dev libgmock-dev librapidcheck-dev)
  [[ -f $arm_path/packages && $(<"$arm_path/packages") == "${packages[*]}" ]] && return
  has_command apt-get || die "unpack the arm64 builds of these Debian packages into $arm_path:" \
    "  ${packages[*]}" "and write that line into $arm_path/packages"
  say "unpacking ${packages[*]} for arm64 into $arm_path"
  local downloads=$arm_path/downloads file
  local apt=(apt-get -qq -o APT::Architectures=arm64 -o "Dir::State::Lists=$downloads/lists"
    -o "Dir::Cache=$downloads" -o APT::Sandbox::User="$(id -un)")
  mkdir -p "$downloads/lists/partial"
  "${apt[@]}" update </dev/null >&2 || true
  (cd "$downloads" && "${apt[@]}" download "${packages[@]/%/:arm64}" </dev/null >&2) ||
    die "apt cannot download the arm64 builds of ${packages[*]}"
  for file in "$downloads"/*.deb; do dpkg-deb --extract "$file" "$arm_path"; done
  rm -rf "$downloads"
  echo "${packages[*]}" >"$arm_path/packages"
}

# install_needs NEED...
install_needs() {
  local need names='' packages
  for need in "$@"; do
    names+=" $(packages_for "$need")" || exit
  done
  mapfile -t packages < <(xargs -n 1 <<<"$names" | sort -u)
  install_packages "${packages[@]}"
  if [[ " $* " == *' nvidia '* ]]; then install_cuda_assembler; fi
  if [[ " $* " == *' aarch64 '* ]]; then install_arm_libraries; fi
}
