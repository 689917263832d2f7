#!/usr/bin/env bash
# Names a Python that the pinned wheels fit, on the PATH or in the runner's tool cache. It changes nothing.

check='
import importlib.util, sys, sysconfig
usual = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
if usual and (3, 11) <= sys.version_info[:2] <= (3, 14) and importlib.util.find_spec("pip"):
    print(sys.executable)
'
for candidate in python3 python python3.{14,13,12,11} "${RUNNER_TOOL_CACHE:-}"/Python/3.1[1-4].*/*/{bin/python3,python.exe}; do
  if python=$("$candidate" -I -c "$check" 2>/dev/null) && [[ -n $python ]]; then
    echo "python=${python%$'\r'}" >>"$GITHUB_OUTPUT"
    break
  fi
done
