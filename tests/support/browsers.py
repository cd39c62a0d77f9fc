"""Real browsers that open our pages as a reader would, and reach nothing but this machine."""

import functools
import http.server
import json
import os
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager
from urllib.parse import quote

from harness import wait_until
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

SCREENS = {"desktop": (1280, 800), "phone": (390, 664)}


@contextmanager
def served(folder):
    """Serves a folder over loopback, and gives a function from a path in it to its address."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/"
        yield lambda path: root + quote(str(path.relative_to(folder)))
        server.shutdown()


class Reader:
    """What the tests ask of either browser. Elements go by CSS selectors."""

    def address_of(self, path):
        return path.as_uri()

    def texts(self, selector):
        """Of the elements that are on show."""
        return self.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter((each) => each.checkVisibility()).map((each) => each.textContent)",
            selector,
        )

    def rows(self, table):
        """The cells of a table's rows that are on show."""
        return self.execute_script(
            "return [...document.querySelectorAll(`${arguments[0]} tbody tr`)]"
            ".filter((row) => row.checkVisibility())"
            ".map((row) => [...row.cells].map((cell) => cell.textContent))",
            table,
        )

    def cut_texts(self):
        """Those that are on show but past the screen's edge, clipped, or too small to read."""
        return self.execute_script(
            """const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
            const [range, cut] = [document.createRange(), []];
            while (walker.nextNode()) {
              const { parentElement: parent, data } = walker.currentNode;
              if (!data.trim() || !parent.checkVisibility() || parent.closest("select")) continue;
              range.selectNode(walker.currentNode);
              const box = range.getBoundingClientRect();
              const frame = parent.closest("td, th, figure, body").getBoundingClientRect();
              const right = Math.min(frame.right, screen.width, innerWidth);
              const isBroken = parent.matches(".number") && range.getClientRects().length > 1;
              const isSmall = parseFloat(getComputedStyle(parent).fontSize) < 12;
              if (box.left < frame.left - 1 || box.right > right + 1 || isBroken || isSmall) {
                cut.push(data);
              }
            }
            return cut;"""
        )

    def is_dark(self):
        colour = self.execute_script("return getComputedStyle(document.body).backgroundColor")
        return int(colour[4:].split(",")[0]) < 128

    def wait_for(self, selector, start):
        """Until the one such element on show starts with that text."""
        wait_until(lambda: [text[: len(start)] for text in self.texts(selector)] == [start], 20)

    def shown(self, selector, text=""):
        """The first such element that is on show and has that text in it."""
        found = self.execute_script(
            "const found = [...document.querySelectorAll(arguments[0])].find((each) =>"
            "  each.textContent.includes(arguments[1]) && (each.closest('select') ?? each)"
            "    .checkVisibility());"
            "found?.scrollIntoView({ block: 'nearest' }); return found",
            selector,
            text,
        )
        assert found, f"no {selector} with {text!r} is on show"
        return found


class Chromium(Reader, webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in (
            "headless disable-gpu disable-quic no-first-run disable-background-networking "
            "disable-component-update disable-sync disable-dev-shm-usage"
        ).split():
            options.add_argument(f"--{flag}")
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        super().__init__(service=Service(shutil.which("chromedriver")), options=options)

    def use_screen(self, name, scheme="light"):
        width, height = SCREENS[name]
        is_phone = name == "phone"
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone}
        size |= {"screenWidth": width, "screenHeight": height}
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": is_phone})
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def visit(self, path, choices=""):
        self.get("about:blank")
        self.get_log("browser")
        self.get_log("performance")
        self.get(self.address_of(path) + choices)

    def click(self, selector, text=""):
        self.shown(selector, text).click()

    def type(self, selector, keys):
        """In place of what the box held."""
        box = self.shown(selector)
        box.clear()
        box.send_keys(keys)

    def touch(self, *fingers):
        """Each finger is the (x, y) where it lands and the (x, y) where it lifts."""
        steps = 8
        for step in range(steps + 1):
            points = [
                {"x": x + (to_x - x) * step / steps, "y": y + (to_y - y) * step / steps, "id": id}
                for id, ((x, y), (to_x, to_y)) in enumerate(fingers)
            ]
            event = {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            self.execute_cdp_cmd("Input.dispatchTouchEvent", event)
        self.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def assert_quiet(self, within=None):
        """Since visit(), no console error, and nothing fetched but the page or from that folder."""
        assert self.get_log("browser") == []
        events = [json.loads(entry["message"])["message"] for entry in self.get_log("performance")]
        urls = {
            event["params"]["request"]["url"]
            for event in events
            if event["method"] == "Network.requestWillBeSent"
        }
        own = self.address_of(within) if within else self.current_url.partition("#")[0]
        assert urls and [url for url in urls if not url.startswith(("data:", own))] == []


class Firefox(Reader):
    """Debian has no geckodriver, so this speaks Marionette: JSON, each message after its length."""

    PREFERENCES = {
        "marionette.port": 0,
        "network.dns.disabled": True,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "fission.autostart": False,
        "dom.ipc.processPrelaunch.enabled": False,
    }

    def __init__(self, profile):
        pairs = self.PREFERENCES.items()
        lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in pairs)
        (profile / "user.js").write_text("\n".join(lines))
        program = shutil.which("firefox-esr") or "firefox"
        self._process = subprocess.Popen(
            [program, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, "HOME": str(profile)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._port_file = profile / "MarionetteActivePort"

    def __enter__(self):
        try:
            port = wait_until(lambda: self._port_file.exists() and self._port_file.read_text(), 180)
            self._stream = socket.create_connection(("127.0.0.1", int(port)), 180).makefile("rwb")
            self._receive()
            self._command("NewSession")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()

    def _receive(self):
        digits = b""
        while (byte := self._stream.read(1)) not in (b":", b""):
            digits += byte
        return json.loads(self._stream.read(int(digits)))

    def _command(self, name, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result.get("value")

    def execute_script(self, script, *arguments):
        return self._command("ExecuteScript", script=script, args=arguments)

    def get(self, url):
        self._command("Navigate", url=url)

    def visit(self, path, choices=""):
        self.get("about:blank")
        self.get(self.address_of(path) + choices)

    def back(self):
        self._command("Back")

    def refresh(self):
        self._command("Refresh")

    def click(self, selector, text=""):
        (element,) = self.shown(selector, text).values()
        self._command("ElementClick", id=element)

    def type(self, selector, keys):
        (element,) = self.shown(selector).values()
        self._command("ElementClear", id=element)
        self._command("ElementSendKeys", id=element, text=keys)
