"""Running builds and tests: Maven, Gradle, the recorder and replay."""
