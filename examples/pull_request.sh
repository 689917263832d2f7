#!/usr/bin/env bash
# Makes a git repository in FOLDER in which change.patch is a pull request, and asks fltool what broke its build.
#   examples/pull_request.sh FOLDER [OPTION...]    the folder must not exist; options go to `fltool localize`
set -euo pipefail
examples=$(cd "$(dirname "$0")" && pwd)
project=$1
shift

say() { echo "$*" >&2; }
in_project() { git -C "$project" -c user.name=example -c user.email=example@example.invalid "$@"; }
commit() { in_project add --all && in_project commit --quiet --no-verify --no-gpg-sign --message "$1"; }

if ! command -v git > /dev/null; then
  say "Without git there is no change to look at, so this is a guess from the saved reports and the issue."
  exec fltool localize --root "$examples/subscriptions" --issue "$examples/subscriptions/issue.md" "$@"
fi

mkdir "$project"
cp -R "$examples/subscriptions/pom.xml" "$examples/subscriptions/src" "$project"
printf '%s\n' /target/ /reports/ /build.log /.fltool/ > "$project/.gitignore"
in_project init --quiet
in_project symbolic-ref HEAD refs/heads/main
in_project apply --reverse "$examples/change.patch"
commit "Bill for subscriptions"
in_project checkout --quiet -b tidy-arithmetic
in_project apply "$examples/change.patch"
commit "Use java.time and exact arithmetic"
say "A pull request in $project, \"Use java.time and exact arithmetic\":"
in_project --no-pager diff --stat main >&2

if command -v mvn > /dev/null; then
  say "Running mvn test, with its log in build.log..."
  (cd "$project" && mvn --batch-mode test > build.log 2>&1) || true
fi
if [ -d "$project/target/surefire-reports" ]; then
  say "The build is red. Running fltool localize --rerun --base main..."
  say
  exec fltool localize --root "$project" --rerun --base main "$@"
fi
say "The proof needs Maven, JDK 25 or later, and Maven Central. This is the guess from the reports of an earlier build."
say
rm -rf "$project/target"
cp -R "$examples/subscriptions/reports" "$project"
exec fltool localize --root "$project" --base main "$@"
