# shellcheck shell=bash
# What the run scripts share: the project's folders, and installing what is missing.

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034  # for the scripts that read this file
build_dir=${IMPEL_BUILD_DIR:-$source_dir/build}
PATH=$PATH:/usr/local/cuda/bin:/opt/rocm/bin

# hipcc turns to nvcc when it sees one, unless it is told the platform.
export HIP_PLATFORM=amd

fail() {
  echo "$0: $*" >&2
  exit 1
}

# Prints the comment at the top of the running script.
usage() {
  sed -n '2,/^[^#]/s/^# \?//p' "$0"
}

# Compilers miss the TLB so often that they run faster when malloc asks for huge pages.
use_huge_pages() {
  export GLIBC_TUNABLES=${GLIBC_TUNABLES:-glibc.malloc.hugetlb=1}
}

has_command() {
  command -v "$1" > /dev/null
}

has_header() {
  local prefixes folders folder
  IFS=: read -ra prefixes <<< "${CMAKE_PREFIX_PATH:-}:/usr:/usr/local:/opt/rocm"
  IFS=: read -ra folders <<< "${CPATH:-}"
  for folder in "${prefixes[@]/%//include}" "${folders[@]}"; do
    [[ -e $folder/$1 ]] && return
  done
  return 1
}

# Sets `search_options` to what a compiler needs to find dependencies under CMAKE_PREFIX_PATH, and
# a program to load those there or under LIBRARY_PATH.
find_search_options() {
  local prefixes prefix folders folder
  IFS=: read -ra prefixes <<< "${CMAKE_PREFIX_PATH:-}"
  IFS=: read -ra folders <<< "${LIBRARY_PATH:-}"
  search_options=()
  for prefix in "${prefixes[@]}"; do
    [[ -n $prefix ]] || continue
    search_options+=("-I$prefix/include")
    folders+=("$prefix"/{lib,lib64,"lib/$(g++ -print-multiarch)"})
  done
  for folder in "${folders[@]}"; do
    [[ -d $folder ]] || continue
    search_options+=("-L$folder" -Xlinker "-rpath=$(realpath "$folder")")
  done
}

# Whether what a Debian package provides is here, by whatever route it came.
has_package() {
  case $1 in
    clang) has_command clang++ ;;
    mkdocs-material) [[ -d /usr/share/mkdocs/themes/material ]] || python3 -c 'import material' &> /dev/null ;;
    ninja-build) has_command ninja ;;
    libamdhip64-dev) has_header hip/hip_runtime.h ;;
    libbenchmark-dev) has_header benchmark/benchmark.h ;;
    libclang-rt-dev) compgen -G "$(clang++ -print-runtime-dir 2>&1)/libclang_rt.asan*" > /dev/null ;;
    libgtest-dev) has_header gtest/gtest.h ;;
    libomp-dev) clang++ -fopenmp -E -x c++ - <<< '#include <omp.h>' &> /dev/null ;;
    libopenmpi-dev) has_command mpicxx && mpicxx -E -x c++ - <<< '#include <mpi.h>' &> /dev/null ;;
    openmpi-bin) has_command mpiexec ;;
    librocprim-dev) has_header rocprim/rocprim.hpp ;;
    librocthrust-dev) has_header thrust/system/hip/execution_policy.h ;;
    libtbb-dev) has_header tbb/parallel_for.h ;;
    libutf8proc-dev) has_header utf8proc.h ;;
    *) has_command "$1" ;;
  esac
}

# Installs those of the packages that are missing. Fails if it cannot.
install_packages() {
  local package missing=() as_root=()
  for package; do
    has_package "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing missing packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  # The caller's standard input may be the text to count, and its standard output the results.
  {
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}"
  } < /dev/null >&2
}

require_packages() {
  install_packages "$@" || fail "could not install what is missing; it needs: $*"
}

want_packages() {
  install_packages "$@" || echo "Going on without what needs: $*" >&2
}

# Sets `backend` to cuda, hip or omp, whichever is the best that can run here, and `architecture`.
# shellcheck disable=SC2034  # for the scripts that read this file
choose_backend() {
  read -r backend architecture <<< "$("$source_dir/tools/find-gpu")"
  case $backend in
    cuda)
      has_command nvcc && return
      echo "There is an NVIDIA GPU but no nvcc: install the CUDA toolkit to use it." >&2
      ;;
    hip)
      install_packages hipcc libamdhip64-dev librocprim-dev && return
      echo "There is an AMD GPU but no hipcc or rocPRIM: install ROCm to use it." >&2
      ;;
  esac
  backend=omp architecture=''
}
