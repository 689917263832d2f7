name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: Lint and test
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@9c091bb21b7c1c1d1991bb908d89e4e9dddfe3e0 # v7.0.0
        with:
          persist-credentials: false
      # The tests keep act in a network namespace of its own, which Ubuntu reserves for root by default.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Make JDK 25 and Maven 3.10 the defaults
        env:
          MAVEN: 3.10.3
        run: |
          mvn -B -q dependency:unpack "-Dartifact=org.apache.maven:apache-maven:$MAVEN:tar.gz:bin" "-DoutputDirectory=$RUNNER_TEMP"
          echo "JAVA_HOME=$JAVA_HOME_25_X64" >> "$GITHUB_ENV"
          printf '%s\n' "$JAVA_HOME_25_X64/bin" "$RUNNER_TEMP/apache-maven-$MAVEN/bin" >> "$GITHUB_PATH"
        working-directory: ${{ runner.temp }}
      # ./dev takes Python, Gradle, the other JDKs and act from conda-forge.
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
        with:
          init-shell: none
      - run: command -v micromamba
      - run: .ci/run
        env:
          PYTEST_ADDOPTS: -p tests.no_skips
