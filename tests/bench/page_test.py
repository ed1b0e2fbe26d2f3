"""The page of `pairlane bench compare`, in headless Chromium."""

import importlib.util
import json
import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from program import PROGRAM, SKIPPED, best_kernel, run

BROWSER, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
if not (BROWSER and DRIVER and importlib.util.find_spec("selenium")):
    print("skipped: this needs chromium, chromium-driver and python3-selenium")
    sys.exit(SKIPPED)

from selenium import webdriver  # noqa: E402
from selenium.webdriver.chrome.service import Service  # noqa: E402
from selenium.webdriver.common.by import By  # noqa: E402

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage"""

# The texts and marks that reach beyond their plot.
OVERFLOWING = """return [...document.querySelectorAll('svg text, svg circle, svg rect')]
    .filter(part => {
      const inner = part.getBoundingClientRect();
      const outer = part.ownerSVGElement.getBoundingClientRect();
      return inner.left < outer.left - 1 || inner.right > outer.right + 1 ||
             inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
    }).map(part => part.outerHTML)"""


class PageTest(unittest.TestCase):
    browser: webdriver.Chrome
    address: str
    text: str

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        page = Path(folder.name) / "report.html"
        study = ["--curve", "bn254", "--kernel", best_kernel(), "--threads", "2"]
        done = run(PROGRAM, "bench", "compare", *study, "--repetitions", "1", "--html", page)
        assert done.returncode == 0, done.stderr
        cls.text = " ".join(done.stdout.split())

        options = webdriver.ChromeOptions()
        options.binary_location = str(BROWSER)
        for flag in FLAGS.split() + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        cls.browser = webdriver.Chrome(options=options, service=Service(str(DRIVER)))
        cls.addClassCleanup(cls.browser.quit)
        cls.address = page.as_uri()
        cls.browser.get(cls.address)

    def log(self, kind: str) -> list[dict[str, str]]:
        return list(self.browser.execute("getLog", {"type": kind})["value"])

    def test_it_asks_for_nothing_and_logs_nothing(self) -> None:
        events = [json.loads(entry["message"])["message"] for entry in self.log("performance")]
        requests = [e["params"] for e in events if e["method"] == "Network.requestWillBeSent"]
        ours = [r["request"]["url"] for r in requests if r["documentURL"] == self.address]
        self.assertEqual([url for url in ours if not url.startswith("data:")], [self.address])
        self.assertEqual(self.log("browser"), [])

    def test_every_experiment_has_a_plot_and_a_table(self) -> None:
        self.assertTrue(self.browser.find_element(By.CSS_SELECTOR, "#batch svg").is_displayed())
        for name in ("pairings", "operations", "threads"):
            with self.subTest(name):
                section = self.browser.find_element(By.ID, name)
                self.assertTrue(section.find_element(By.TAG_NAME, "svg").is_displayed())
                self.assertIn("bn254", section.find_element(By.TAG_NAME, "td").text)

    def test_it_opens_with_the_winners_that_the_command_printed(self) -> None:
        cells = self.browser.find_elements(By.CSS_SELECTOR, "section:first-of-type h2 + div td")
        self.assertEqual([cell.text for cell in cells[:2]], ["bn254", best_kernel()])
        self.assertIn(" ".join(cell.text for cell in cells), self.text)

    def test_a_narrow_window_shows_the_winners_without_scrolling(self) -> None:
        self.browser.set_window_size(400, 900)
        last = self.browser.find_elements(By.CSS_SELECTOR, "#winners td[style]")[1].rect
        self.assertLess(last["x"] + last["width"], 400)

    def test_it_fits_a_wide_window_and_a_narrow_one(self) -> None:
        for width in (1440, 400):
            self.browser.set_window_size(width, 900)
            self.assertEqual(self.browser.execute_script(OVERFLOWING), [])
            excess = "const e = document.documentElement; return e.scrollWidth - e.clientWidth"
            self.assertEqual(self.browser.execute_script(excess), 0)


if __name__ == "__main__":
    unittest.main()
