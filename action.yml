name: fltool
description: When a Java build goes red, says what broke it, and proves it where it can.
branding:
  icon: crosshair
  color: orange

inputs:
  run:
    description: A build to run under the recorder, such as `mvn -B verify`. The step then ends as the build did.
  rerun:
    description: Whether to run the failing tests again, to prove their cause. With `run`, they always are.
    default: "false"
  try-edits:
    description: As `rerun`, and also runs the tests under small edits to the suspects. Edited code can do things that nobody wrote.
    default: "false"
  budget:
    description: The most seconds to spend on proofs and edits, with `run`, `rerun` or `try-edits`. 0 turns them off.
    default: "120"
  root:
    description: The project's folder, which is also where `run` runs.
    default: "."
  coverage:
    description: Coverage files, folders or globs, one a line. By default, the usual places under the root.
  results:
    description: Test result files, folders or globs, one a line. By default, the usual places under the root.
  issue:
    description: An issue's number, address or file, or `none`. By default, the issues that the pull request closes.
  base:
    description: The revision to diff against, or `none`. By default, the base of the pull request or push.
  build-status:
    description: How the build ended, if it ran in another job. Only `success` can resolve the comment.
    default: ${{ job.status }}
  comment:
    description: Whether to comment on the pull request. The job summary is written either way.
    default: "true"
  key:
    description: One comment is kept for each key. By default, the workflow, the job, its matrix values and the root.
  post:
    description: A JSON result, or a folder of them, to post as it is. For the `workflow_run` job that serves forks.
  ranker:
    description: The ranker, as for `fltool localize --ranker`.
    default: default
  top:
    description: How many suspects to report.
    default: "10"
  device:
    description: "`cpu`, `cuda`, or `auto`, which installs the CUDA libraries on a runner that has an NVIDIA GPU."
    default: cpu
  models:
    description: A folder of your own models.
  template:
    description: A Jinja template for the comment.
  cache:
    description: Whether to keep fltool's dependencies in the runner's tool cache, which lasts on a self-hosted runner.
    default: "true"
  token:
    description: The token for GitHub's API. The build never gets it.
    default: ${{ github.token }}

outputs:
  status:
    description: "`ranked`, `no-failures` or `abstained`. Empty if fltool made no result."
    value: ${{ steps.report.outputs.status }}
  cause:
    description: The kind of the first cause, such as `change`, `already-failing`, `flaky` or `unknown`.
    value: ${{ steps.report.outputs.cause }}
  proven:
    description: "`true` if the first cause is proven, and otherwise `false`."
    value: ${{ steps.report.outputs.proven }}
  patch:
    description: The path of a tested patch that undoes the cause, for `git apply`. Empty if there is none.
    value: ${{ steps.report.outputs.patch }}
  suspect:
    description: The first suspect, as `Cart.total`.
    value: ${{ steps.report.outputs.suspect }}
  path:
    description: The first suspect's file, from the top of the repository.
    value: ${{ steps.report.outputs.path }}
  line:
    description: The first suspect's likeliest line.
    value: ${{ steps.report.outputs.line }}
  confidence:
    description: The chance that the first suspect is at fault, from 0 to 1, or 0 if the ranker cannot tell.
    value: ${{ steps.report.outputs.confidence }}
  json:
    description: The path of the JSON result.
    value: ${{ steps.report.outputs.json }}
  html:
    description: The path of the HTML report.
    value: ${{ steps.report.outputs.html }}
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.report.outputs.sarif }}
  comment-url:
    description: The address of the comment, if there is one.
    value: ${{ steps.report.outputs.comment-url }}

# Every step but the build has continue-on-error, so that only the build decides the job's verdict.
runs:
  using: composite
  steps:
    - name: Make a private folder
      id: state
      if: ${{ !cancelled() }}
      continue-on-error: true
      shell: bash
      run: echo "folder=$(mktemp -d "$RUNNER_TEMP/fltool-state-XXXXXX")" >>"$GITHUB_OUTPUT"

    - name: Find Python
      id: found
      if: ${{ !cancelled() && steps.state.outputs.folder }}
      continue-on-error: true
      shell: bash
      env:
        FLTOOL_STATE: ${{ steps.state.outputs.folder }}
      run: bash "$GITHUB_ACTION_PATH/action/find-python.sh"

    # The only other action. Enterprise Server must have this commit even if the step is skipped, so it is an old one.
    - name: Fetch Python
      id: fetch
      if: ${{ !cancelled() && !steps.found.outputs.python }}
      continue-on-error: true
      uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
      with:
        python-version: "3.14"
        update-environment: false

    - name: Check the fetched Python, or make do with 3.15
      id: fetched
      if: ${{ !cancelled() && steps.state.outputs.folder && !steps.found.outputs.python }}
      continue-on-error: true
      shell: bash
      env:
        FLTOOL_STATE: ${{ steps.state.outputs.folder }}
        FLTOOL_FETCHED: ${{ steps.fetch.outputs.python-path }}
        FLTOOL_LAST_RESORT: "3.15" # It has no ONNX Runtime, so a formula ranks, but proofs work.
      run: bash "$GITHUB_ACTION_PATH/action/find-python.sh"

    - name: Build
      id: build
      if: ${{ !cancelled() && inputs.run }}
      shell: bash
      working-directory: ${{ inputs.root }}
      env:
        FLTOOL_PYTHON: ${{ steps.found.outputs.python || steps.fetched.outputs.python }}
        FLTOOL_STATE: ${{ steps.state.outputs.folder }}
        FLTOOL_INPUT_RUN: ${{ inputs.run }}
      run: exec bash "$GITHUB_ACTION_PATH/action/build.sh"

    - name: Localize and report
      id: report
      if: ${{ !cancelled() }}
      continue-on-error: true
      shell: bash
      env:
        FLTOOL_PYTHON: ${{ steps.found.outputs.python || steps.fetched.outputs.python }}
        FLTOOL_TOKEN: ${{ inputs.token }}
        FLTOOL_MATRIX: ${{ toJSON(matrix) }}
        FLTOOL_INPUT_BASE: ${{ inputs.base }}
        FLTOOL_INPUT_BUDGET: ${{ inputs.budget }}
        FLTOOL_INPUT_BUILD_STATUS: ${{ inputs.run && steps.build.outcome || inputs.build-status }}
        FLTOOL_INPUT_CACHE: ${{ inputs.cache }}
        FLTOOL_INPUT_COMMENT: ${{ inputs.comment }}
        FLTOOL_INPUT_COVERAGE: ${{ inputs.coverage }}
        FLTOOL_INPUT_DEVICE: ${{ inputs.device }}
        FLTOOL_INPUT_ISSUE: ${{ inputs.issue }}
        FLTOOL_INPUT_LABEL: ${{ inputs.key }} # A variable named KEY would be masked as a secret.
        FLTOOL_INPUT_MODELS: ${{ inputs.models }}
        FLTOOL_INPUT_POST: ${{ inputs.post }}
        FLTOOL_INPUT_RANKER: ${{ inputs.ranker }}
        FLTOOL_INPUT_RERUN: ${{ inputs.rerun }}
        FLTOOL_INPUT_RESULTS: ${{ inputs.results }}
        FLTOOL_INPUT_ROOT: ${{ inputs.root }}
        FLTOOL_INPUT_RUN: ${{ inputs.run }} # So that a -Dpassword=... in it is masked.
        FLTOOL_INPUT_STATE: ${{ steps.state.outputs.folder }}
        FLTOOL_INPUT_TEMPLATE: ${{ inputs.template }}
        FLTOOL_INPUT_TOP: ${{ inputs.top }}
        FLTOOL_INPUT_TRY_EDITS: ${{ inputs.try-edits }}
      run: exec bash "$GITHUB_ACTION_PATH/action/report.sh"

    # It holds the launches of the build's test JVMs, with their secrets.
    - name: Remove the private folder
      if: ${{ always() && steps.state.outputs.folder }}
      continue-on-error: true
      shell: bash
      env:
        FLTOOL_STATE: ${{ steps.state.outputs.folder }}
      run: rm -rf "$FLTOOL_STATE"
