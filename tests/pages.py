"""Reads the data in a web page that the game has written, and opens such pages in Chromium."""

import base64
import json
import os
import re
import shutil
import zlib
from itertools import accumulate

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from engine.xray.export.page.canvas import Kind

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)
DESKTOP, PHONE = (1280, 800), (360, 740)
PATIENCE = 60  # seconds

needs_chromium = pytest.mark.skipif(
    not (CHROMIUM and DRIVER), reason="chromium and chromedriver are not installed"
)


def data_in(path):
    """By its name."""
    found = re.findall(r'^receive\("([^"]+)", "([^"]+)"\)', path.read_text("utf-8"), re.MULTILINE)
    return {name: json.loads(zlib.decompress(base64.b64decode(text))) for name, text in found}


def calls_in(drawing):
    """Each frame's."""
    tracks = [
        [list(accumulate(it)) if isinstance(it, list) else [it] for it in columns]
        for columns in drawing["tracks"]
    ]
    starts, last = [], []
    for frame, edit in enumerate(drawing["frames"]):
        before, last = last, []
        for run in edit:
            last += [len(starts)] if run == -1 else before[run[0] : sum(run)]
            starts += [frame] * (run == -1)
        yield [
            tuple(it[min(frame - starts[track], len(it) - 1)] for it in tracks[track])
            for track in last
        ]


def texts_in(run, drawing):
    calls = (call for frame in calls_in(drawing) for call in frame if call[0] == Kind.TEXT)
    return {"".join(text for _, text in run["looks"][call[1]][0]) for call in calls}


class Browser:
    """It asks for reduced motion, so that a page plays only when a test tells it to."""

    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = CHROMIUM
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        for flag in (*FLAGS, *["--no-sandbox"] * as_root):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(DRIVER))

    def open(self, path, part="", size=DESKTOP, motion="reduce", script=True):
        send = self.driver.execute_cdp_cmd
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 1}
        send("Emulation.setDeviceMetricsOverride", screen | {"mobile": size == PHONE})
        wish = {"name": "prefers-reduced-motion", "value": motion}
        send("Emulation.setEmulatedMedia", {"features": [wish]})
        send("Emulation.setScriptExecutionDisabled", {"value": not script})
        self.driver.get("about:blank")
        self.driver.get(path.as_uri() + part)
        return self.loaded() if script else self

    def loaded(self):
        return self.until(lambda: self.find(".player").get_attribute("aria-busy") == "false")

    def until(self, done):
        WebDriverWait(self.driver, PATIENCE, 0.05).until(lambda _: done())
        return self

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return [each for each in found if each.is_displayed()]

    def text(self, selector):
        return " ".join(" ".join(each.text for each in self.all(selector)).split())

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()
        return self

    def click(self, element, x=0.5, y=0.5):
        """At these shares of its width and height."""
        across, down = element.rect["width"] * (x - 0.5), element.rect["height"] * (y - 0.5)
        mouse = webdriver.ActionChains(self.driver, duration=0)
        mouse.move_to_element_with_offset(element, round(across), round(down)).click().perform()
        return self

    def seek(self, frame):
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.driver.execute_script(script, self.find(".scrub input"), frame)
        return self

    @property
    def frame(self):
        return int(self.find(".scrub input").get_property("value"))

    @property
    def too_wide(self):
        return self.driver.execute_script(
            "return document.documentElement.scrollWidth > screen.width"
        )

    def faults(self):
        """Since the last call: what was written to the console, and requests to any network."""
        events = (json.loads(it["message"])["message"] for it in self.driver.get_log("performance"))
        asked = (it["params"] for it in events if it["method"] == "Network.requestWillBeSent")
        addresses = [it["request"]["url"] for it in asked if it["documentURL"].startswith("file:")]
        remote = [it for it in addresses if not it.startswith(("file:", "data:"))]
        return [*(each["message"] for each in self.driver.get_log("browser")), *remote]
