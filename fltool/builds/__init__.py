"""Running Maven and Gradle under the recorder."""
