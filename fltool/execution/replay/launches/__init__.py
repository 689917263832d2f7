"""How the build started each test JVM, from the recorder, from Surefire's reports or from the build tool."""
