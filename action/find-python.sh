#!/usr/bin/env bash
# Names a Python that the pinned wheels fit: the one just fetched, or one on the PATH or in the runner's tool cache.

check='
import importlib.util, sys, sysconfig
usual = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
if usual and sysconfig.get_python_version() == sys.argv[1] and importlib.util.find_spec("pip"):
    print(sys.executable)
'

# Ends the script if the Python $1 fits.
try() {
  local python
  if python=$("$1" -I -c "$check" "$version" 2>/dev/null) && [[ -n $python ]]; then
    echo "python=${2:-${python%$'\r'}}" >>"$GITHUB_OUTPUT"
    exit 0
  fi
}

# A Python from the tool cache looks for libpython where it was built, and a container job mounts the cache elsewhere.
# A launcher names the library's folder to that Python alone.
try_with_its_library() {
  local lib=${1%/bin/*}/lib launcher=$FLTOOL_STATE/python
  if ! compgen -G "$lib/libpython3*.so*" >/dev/null; then
    try "$1"
    return
  fi
  # shellcheck disable=SC2016 # The launcher expands these.
  printf '#!%s\nFLTOOL_LAUNCHER=$0 LD_LIBRARY_PATH=%q${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} exec %q "$@"\n' \
    "$BASH" "$lib" "$1" >"$launcher"
  chmod +x "$launcher"
  try "$launcher" "$launcher"
}

for version in 3.14 $FLTOOL_LAST_RESORT; do
  [[ -n $FLTOOL_FETCHED ]] && try_with_its_library "$FLTOOL_FETCHED"
  for candidate in python3 python "python$version"; do
    try "$candidate"
  done
  for candidate in "$RUNNER_TOOL_CACHE/Python/$version".*/*/{bin/python3,python.exe}; do
    try_with_its_library "$candidate"
  done
done
exit 0
