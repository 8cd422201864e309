# shellcheck shell=bash
# Builds tests/standalone as a user would, from a copy of the working tree outside the checkout.

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
copy=$work/copy
mkdir "$copy"
git ls-files -z --cached --others --exclude-standard |
  tar --null --files-from=- --ignore-failed-read --create | tar --extract --directory "$copy"

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Shows a command's output only if it fails, and leaves it in $work/log.
quietly() { "$@" >"$work/log" 2>&1 || fail "$(<"$work/log")" "this failed: $*"; }

# configure_user FOLDER COMPILER [CMAKE_OPTION...]
configure_user() {
  cmake -S "$copy/tests/standalone" -B "$1" -G Ninja --fresh -DCMAKE_CXX_COMPILER="$2" "${@:3}"
}

# run_user FOLDER WHERE builds and runs the project. WHERE is what where.cpp should print.
run_user() {
  quietly cmake --build "$1"
  quietly "$1/example"
  quietly "$1/where"
  [[ $(<"$work/log") == "$2" ]] || fail "kernels should run on '$2', not '$(<"$work/log")'"
}

# Fails unless the log holds the text, however CMake broke its lines.
expect_message() {
  [[ $(tr -s ' \n' ' ' <"$work/log") == *"$1"* ]] || fail "$(<"$work/log")" "this should say: $1"
}
