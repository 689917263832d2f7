from fltool.execution.tools import Tool, launcher


def test_a_wrapper_is_passed_over_only_if_it_would_download_what_is_installed(tmp_path, monkeypatch):
    for name in ("mvnw", "tools/mvn", ".mvn/wrapper/maven-wrapper.properties"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("distributionUrl=https\\://example.com/apache-maven-3.9.9-bin.zip\r\n")
        (tmp_path / name).chmod(0o755)
    wrapper = [str(tmp_path / "mvnw")]
    monkeypatch.setenv("MAVEN_USER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert launcher(Tool.MAVEN, tmp_path) == wrapper
    monkeypatch.setenv("PATH", str(tmp_path / "tools"))
    download = tmp_path / "home/wrapper/dists/apache-maven-3.9.9/1a2b"
    download.mkdir(parents=True)
    assert launcher(Tool.MAVEN, tmp_path) == ["mvn"]
    (download / "bin").mkdir()
    assert launcher(Tool.MAVEN, tmp_path) == wrapper
