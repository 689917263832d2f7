#!/usr/bin/env bash
# Starts the report step. Tests run again below it, and they can read the environment of every process above them.
# So the token goes on standard input, and this shell is replaced.

if [[ -z $FLTOOL_PYTHON ]]; then
  echo "::warning title=fltool::There is no report, as the runner has no Python 3.14 with pip."
  exit 0
fi
exec <<<"$FLTOOL_TOKEN"
unset FLTOOL_TOKEN INPUT_TOKEN # GitHub does not set the second, but the runners that are built on act do.
exec "$FLTOOL_PYTHON" -I -S -X utf8 "$GITHUB_ACTION_PATH/action/main.py" report
