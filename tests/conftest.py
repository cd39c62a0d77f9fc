import pytest
from browsers import Chromium, Firefox, served
from harness import BUILD, Program


@pytest.fixture
def palestra(tmp_path):
    return Program(BUILD / "palestra", tmp_path)


@pytest.fixture
def scripted(tmp_path):
    """The program with the scripted world, in a folder with species s1 to s5 of those strengths."""
    for strength in range(1, 6):
        (tmp_path / f"s{strength}.script").write_text(f"strength {strength}\n")
    return Program(BUILD / "bin" / "palestra-scripted", tmp_path)


@pytest.fixture(scope="session")
def chromium():
    with Chromium() as driver:
        yield driver


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    with Firefox(tmp_path_factory.mktemp("firefox")) as driver:
        yield driver


@pytest.fixture(scope="session")
def loopback_address(tmp_path_factory):
    with served(tmp_path_factory.getbasetemp()) as address_of:
        yield address_of


@pytest.fixture
def browser(chromium):
    """Chromium on a desktop, reading from disk."""
    chromium.use_screen("desktop")
    return chromium


def reading(request, monkeypatch):
    screen, way = request.param.split("-")
    driver = request.getfixturevalue("firefox" if screen == "firefox" else "chromium")
    if screen != "firefox":
        driver.use_screen(screen)
    if way == "loopback":
        monkeypatch.setattr(driver, "address_of", request.getfixturevalue("loopback_address"))
    return driver


WAYS_TO_READ = ["desktop-disk", "desktop-loopback", "phone-disk", "phone-loopback"]


@pytest.fixture(params=WAYS_TO_READ)
def reader(request, monkeypatch):
    """Chromium at each size, from disk and over loopback."""
    return reading(request, monkeypatch)


@pytest.fixture(params=[*WAYS_TO_READ, "firefox-disk", "firefox-loopback"])
def any_reader(request, monkeypatch):
    """Those, and Firefox."""
    return reading(request, monkeypatch)
