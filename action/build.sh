#!/usr/bin/env bash
# Runs the build exactly once and exits as it did: under the recorder, or plainly if fltool could not start it.

unset INPUT_TOKEN # GitHub does not set it, but the runners that are built on act do.
state=$FLTOOL_STATE
unset FLTOOL_STATE
if [[ -n $FLTOOL_PYTHON && -d $state ]]; then
  "$FLTOOL_PYTHON" -I -S "$GITHUB_ACTION_PATH/action/main.py" build "$state/started"
  status=$?
  if [[ -e $state/started ]]; then
    exit "$status"
  fi
fi
echo "::warning title=fltool::The recorder could not start, so the build runs without it."
exec bash --noprofile --norc -eo pipefail -c "$FLTOOL_INPUT_RUN"
