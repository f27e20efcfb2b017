"""Drives the HTML report in headless Chromium. With a folder after the program, it also saves each section's picture."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

SECTIONS = ["verdict", "source", "roofline", "memory", "energy", "occupancy", "chip", "timeline", "stepper"]
MARKUP = "</script><!-- <img src=x onerror=alert(1)> &amp; {data} é"
KERNEL = f"""__global__ void turn(const float* from, float* to) {{
  __shared__ float tile[32][32];
  const int x = threadIdx.x, y = threadIdx.y, first = blockIdx.x * 1024;
  tile[y][x] = from[first + y * 32 + x];  // {MARKUP}
  __syncthreads();
  float value = tile[x][y];
  if (x % 4 == 0) for (int step = 0; step < gridDim.y * 3; ++step) value = value * value + 0.25f;
  to[first + y * 32 + x] = value;
}}
__global__ void idle() {{}}
"""
LAUNCH = """source: "<b>k.cu"
compiler: clang
buffers:
  from: {type: f32, count: 524288}
  to: {type: f32, count: 524288}
launches:
  - {kernel: idle, grid: 1, block: 64}
  - {kernel: turn, grid: 512, block: [32, 32], args: [from, to]}
"""


class Page:
    def __init__(self, browser, heddle, path, *arguments):
        self.is_program = "--" in arguments
        result = path.with_suffix(".json")
        command = [heddle, "exec" if self.is_program else "run", "--html", path, "--json", result, *arguments]
        subprocess.run(command, capture_output=True, check=True)
        self.result = json.loads(result.read_text())
        assert path.stat().st_size < 5e6
        self.browser = browser
        browser.get(path.as_uri())

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.all(selector)[0].get_attribute("textContent")

    def press(self, name):
        self.browser.find_element(By.XPATH, f"//button[.='{name}']").click()

    def check_whole(self):
        assert [section.get_attribute("id") for section in self.all("section")] == [
            "program"
        ] * self.is_program + SECTIONS
        assert not re.search(
            r"NaN|undefined|Infinity(?! Cache)|\[object", self.all("main")[0].get_attribute("innerHTML")
        )
        assert self.browser.get_log("browser") == []
        assert self.browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        assert self.browser.execute_script("return performance.getEntriesByType('resource').length") == 0


def drive(page, lanes, own_words, other_words):
    page.check_whole()
    words = page.text("main")
    assert all(word in words for word in own_words) and not any(
        re.search(rf"\b{word}s?\b", words) for word in other_words
    )
    assert MARKUP in page.text("#source") and not page.all("img")
    assert page.text(".verdict") == page.result["launches"][1]["bottleneck"]

    # The advice leads to the column's load: in each half of a wave, 32 lanes want 32 words of one bank.
    assert page.text(".advice li").startswith("Bank conflicts<b>k.cu:6")
    page.all("#source tr[data-line$=':4']")[0].click()
    page.all(".advice a")[0].click()
    cells = [cell.get_attribute("textContent") for cell in page.all("#source .panes .pane:first-child .chosen td")]
    assert (cells[5], cells[1], cells[2]) == ("6", str(lanes), "508k")
    assert re.search(
        "LDS|ld.shared|ds_read|ds_load",
        "".join(row.text for row in page.all("#source .panes .pane:last-child .chosen")),
    )

    assert page.all("#source .keyword") and page.all("#source .label")
    assert not re.search(r"s_cbranch\w* \d", page.text("#source")) and all(one.text for one in page.all("h3"))

    before = page.text("#chip .controls")
    page.all("#chip input")[0].send_keys(webdriver.Keys.RIGHT)
    assert page.text("#chip .controls") != before
    before = page.text("#timeline .readout")
    page.press("Zoom in")
    assert page.text("#timeline .readout") != before
    for offset in range(-18, 19, 6):
        ActionChains(page.browser).move_to_element_with_offset(page.all("#timeline canvas")[0], 0, offset).perform()
    assert " of block " in page.text("#timeline .readout")

    page.press("Next access")
    assert f"{lanes} lanes of 4 bytes touch 4 sectors" in page.text("#stepper")
    # The first block's first row of threads has x = 0, 1, 2, ..., and reads that element of `from`.
    rows = dict(row.text.split(" ", 1) for row in page.all("#registers tr") if row.text.startswith("x "))
    assert rows["x"].split()[-lanes:] == [str(lane % 32) for lane in range(lanes)]
    assert f"byte of 'from'{''.join(str(4 * lane) for lane in range(lanes))}" in page.text("#registers")
    page.press("Next access")
    assert not page.all(".clash")
    page.press("Next access")
    assert len(page.all(".clash span")) == lanes
    page.press("Next change of lanes")
    for _ in range(2):
        if page.text("#active") == f"Active lanes: {lanes // 4} of {lanes}":
            break
        page.press("Next change of lanes")
    assert len(page.all("#stepper .on")) == lanes // 4 and len(page.all("#stepper .parked")) == lanes * 3 // 4
    here = page.text("#stepper")
    page.press("Back")
    assert page.text("#stepper") != here
    page.press("Forward")
    assert page.text("#stepper") == here

    Select(page.all("nav select")[0]).select_by_index(1)
    assert page.text("h1").startswith("idle on")
    page.check_whole()


def drive_program(page):
    page.check_whole()
    assert len(page.all("#program rect")) == len(page.result["launches"]) + len(page.result["program"]["copies"])
    assert page.text("h1").startswith("grow on")
    page.all("#program tr[data-line]")[1].click()
    assert page.text("h1").startswith("set<0> on")
    assert "set<0>" in Select(page.all("nav select")[0]).first_selected_option.text
    page.check_whole()


def drive_layers(page):
    page.check_whole()
    assert page.text("h1").startswith(page.result["launches"][0]["short_name"])
    assert page.text("#verdict details code") == page.result["launches"][0]["kernel"]
    names = [cell.text for cell in page.all("#ranges td:first-child")]
    assert names == [one["name"] for one in page.result["ranges"]] and "layer <0>" in names
    (call,) = (row for row in page.all("#inlined tr") if "library.h:17" in row.text)
    call.click()
    marked = [row.get_attribute("textContent") for row in page.all("#source .panes .pane:last-child .chosen")]
    assert sum("fma" in text for text in marked) == 50 and not any("store" in text for text in marked), marked


def save_pictures(page, stem):
    for _ in range(3):
        page.press("Next access")
    page.browser.execute_script("document.querySelector('nav').style.position = 'static'")
    for section in page.all("section"):
        page.browser.execute_script("arguments[0].scrollIntoView()", section)
        section.screenshot(f"{stem}-{section.get_attribute('id')}.png")


def main(heddle, folder, pictures=None):
    options = webdriver.ChromeOptions()
    # Chromium's sandbox does not start as root, as in a container.
    for argument in "--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1280,900":
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    (folder / "<b>k.cu").write_text(KERNEL)
    (folder / "launch.yaml").write_text(LAUNCH)
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser:

        def open_report(*arguments):
            return Page(browser, heddle, folder / "report.html", *arguments)

        nvidia, amd = ["warp", "SM", "shared memory"], ["wavefront", "CU", "LDS"]
        drive(open_report(folder, "--gpu", "a100", "--isa", "ptx"), 32, nvidia, amd)
        drive(open_report(folder, "--gpu", "mi100"), 64, amd, nvidia)
        for arguments in "bfs --gpu gtx285", "hgemm --gpu rx7900xt", "sgemm --gpu h100 --mode sampled":
            open_report(*arguments.split()).check_whole()
        scenes = Path(__file__).parent.parent / "programs/scenes.cu"
        subprocess.run([heddle, "cc", scenes, "--gpu", "mi100", "-o", folder / "scenes"], check=True)
        drive_program(open_report("--gpu", "mi100", "--", folder / "scenes", "steps"))
        layers = scenes.parent / "reports/layers.cu"
        subprocess.run([heddle, "cc", layers, "--gpu", "mi100", "-lroctx64", "-o", folder / "layers"], check=True)
        drive_layers(open_report("--gpu", "mi100", "--", folder / "layers"))
        for gpu in ("a100", "mi100") if pictures else ():
            save_pictures(open_report("sgemm", "--gpu", gpu, "-p", "tile=8"), f"{pictures}/{gpu}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(sys.argv[1], Path(name), *sys.argv[2:])
