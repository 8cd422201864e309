# shellcheck shell=bash
# Finds the GPUs of this machine that clang can compile for. Uses install.sh.

# Prints the architecture of each GPU of one vendor, `nvidia` or `amd`.
installed_architectures() {
  if [[ $1 == nvidia ]]; then
    nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null |
      sed -nE 's/^([0-9]+)\.([0-9])$/sm_\1\2/p'
  elif [[ $1 == amd && -e /dev/kfd ]]; then
    install_needs amd
    amdgpu-arch-19 2>/dev/null
  fi
}

# Prints those of them that LLVM has a device runtime for, as a CMake list.
usable_architectures() {
  local architecture usable=()
  for architecture in $(installed_architectures "$1" | sort -u); do
    install_needs offload-x86 # LLVM's offload packages, without a vendor's
    if compgen -G "$(llvm-config-19 --libdir)/libomptarget-*-$architecture.bc" >/dev/null; then
      usable+=("$architecture")
    else
      say "clang 19 cannot compile for the $architecture GPU, so it stays unused"
    fi
  done
  local IFS=';'
  echo "${usable[*]}"
}

# Prints the preset that suits this machine and, for a GPU, the value of KITH_GPU_ARCH.
detect_target() {
  local vendor architectures
  for vendor in nvidia amd; do
    architectures=$(usable_architectures "$vendor") || exit
    if [[ $architectures ]]; then
      echo "$vendor $architectures"
      return
    fi
  done
  echo host
}
