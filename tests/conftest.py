import json
import os
import shutil

import pytest
from harness import BUILD, Program
from selenium import webdriver
from selenium.webdriver.chrome.service import Service


@pytest.fixture
def palestra(tmp_path):
    return Program(BUILD / "palestra", tmp_path)


@pytest.fixture
def scripted(tmp_path):
    """The program with the scripted world, in a folder with species s1 to s5 of those strengths."""
    for strength in range(1, 6):
        (tmp_path / f"s{strength}.script").write_text(f"strength {strength}\n")
    return Program(BUILD / "bin" / "palestra-scripted", tmp_path)


class Browser(webdriver.Chrome):
    def visit(self, path):
        self.get("about:blank")
        self.get_log("browser")
        self.get_log("performance")
        self.get(path.as_uri())

    def assert_quiet(self):
        """Since visit(), the page has had no console error and has fetched nothing."""
        assert self.get_log("browser") == []
        events = [json.loads(entry["message"])["message"] for entry in self.get_log("performance")]
        urls = [
            event["params"]["request"]["url"]
            for event in events
            if event["method"] == "Network.requestWillBeSent"
        ]
        assert [url for url in urls if not url.startswith("data:")] == [self.current_url]


@pytest.fixture(scope="session")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "headless disable-gpu disable-quic no-first-run disable-background-networking "
        "disable-component-update disable-sync disable-dev-shm-usage window-size=1280,900"
    ).split():
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with Browser(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver
