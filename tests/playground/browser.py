"""Drives the playground in headless Chromium. With a folder after the program, it also saves each view's picture."""

import http.client
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

ANSWER = (Path(__file__).parent.parent / "labs/answers/banks.cu").read_text()
SAXPY = """__global__ void saxpy(float a, const float* x, float* y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  %s
}"""


class Playground:
    def __init__(self, browser, address, pictures):
        self.browser = browser
        self.pictures = pictures
        browser.get(address)
        self.wait_for("#files", "saxpy.cu")

    def text(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(node => node.innerText).join('|')"
        return self.browser.execute_script(script, selector)

    def wait_for(self, selector, wanted):
        try:
            WebDriverWait(self.browser, 300, 0.1).until(lambda _: wanted in self.text(selector))
        finally:
            assert wanted in self.text(selector), self.text("body")

    def press(self, name):
        self.browser.find_element(By.XPATH, f"//button[.='{name}']").click()

    def choose(self, identity, value):
        Select(self.browser.find_element(By.ID, identity)).select_by_value(value)

    def edit(self, text):
        self.browser.execute_script("document.querySelector('.CodeMirror').CodeMirror.setValue(arguments[0])", text)

    def change(self, text):
        self.browser.find_element(By.ID, "change").send_keys(text + "\n")

    def run(self):
        self.browser.find_element(By.ID, "run").click()

    def frame(self, view, selector, wanted, *buttons):
        self.press(view)
        self.browser.switch_to.frame(self.browser.find_element(By.TAG_NAME, "iframe"))
        self.wait_for("body", " ")
        for name in buttons:
            self.press(name)
        self.wait_for(selector, wanted)
        self.browser.switch_to.default_content()
        self.look(view.lower())

    def look(self, name):
        assert self.browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        assert not re.search(r"NaN|undefined|\[object", self.text("header, #figures, #progress, h3"))
        if self.pictures:
            self.browser.save_screenshot(f"{self.pictures}/{name}.png")


def edit_and_run(page):
    page.look("start")
    page.change("n=65536")
    page.edit(SAXPY % "y[i] = a * x[i] + z[i];  // <img src=x>")
    page.run()
    page.wait_for(".at-line.error", "z")
    assert "z[i]" in page.text(".CodeMirror-code > div:has(.error-line)") and not page.text("img")
    page.look("error")

    page.edit(SAXPY % "if (i < n) y[i] = a * x[i] + y[i];")
    page.choose("second-gpu", "mi100")
    page.run()
    page.wait_for("#figures", "mi100")
    assert page.text(".card").count("Passed: y matches") == 2 and not page.text(".at-line")
    page.change("dram.bus_bits=1024")
    page.run()
    page.wait_for("#figures", "Since the last run")
    assert page.text("#figures tr:nth-child(2) .worse").count("▲") == 2
    page.look("result")
    page.frame("Code", "#source", "a * x[i] + y[i]")
    page.frame("Stepper", "#registers", "byte of 'x'", "Next access")
    page.frame("Report", "h1", "saxpy on")


def stop_a_long_run(page):
    page.press("Result")
    page.change("n=134217728")
    page.run()
    WebDriverWait(page.browser, 300, 0.1).until(
        lambda browser: browser.execute_script("return document.querySelector('progress').value > 0")
    )
    page.look("progress")
    page.press("Stop")
    page.wait_for("#view", "Stopped.")


def do_a_lab(page):
    page.choose("example", "labs/banks")
    page.wait_for("article h1", "Lab 4")
    page.look("handout")
    page.press("Check exercise")
    page.wait_for("#mark", "shared.bank_conflicts is")
    page.look("not-yet")

    page.edit(ANSWER.replace("__syncthreads();", ""))
    page.choose("second-gpu", "")
    page.browser.find_element(By.ID, "check").click()
    page.run()
    page.wait_for(".at-line", "a data race")
    page.look("race")

    page.edit(ANSWER)
    page.browser.refresh()
    page.wait_for(".CodeMirror-code", "gap = 128")
    page.press("Check exercise")
    page.wait_for("#mark", "Passed")
    page.look("passed")


def check_refusals(address):
    parts = urlsplit(address)
    token = parts.query.removeprefix("token=")

    def status(path, request=None, **headers):
        connection = http.client.HTTPConnection(parts.netloc)
        headers = {"Content-Type": "application/json"} | {
            key.replace("_", "-"): value for key, value in headers.items()
        }
        connection.request("GET" if request is None else "POST", path, request and json.dumps(request), headers)
        return connection.getresponse().status

    run = {"example": "saxpy", "launch": "launch.yaml", "gpus": ["a100"]}
    assert status(f"/?token={token}") == status(f"/{token}/catalogue", Origin=f"http://{parts.netloc}") == 200
    for path in "/", "/?token=", f"/?token={token[:-1]}", "/main.js", f"/{token[::-1]}/catalogue", "/?token=%C3%A9":
        assert status(path) == 403, path
    assert status("/run", run) == status(f"/{token}/run", run, Host=f"example.org:{parts.port}") == 403
    for origin in "http://example.org", "null", f"http://127.0.0.1:{parts.port + 1}":
        assert status(f"/{token}/run", run, Origin=origin) == 403, origin
    assert status(f"/{token}/../server.py") == status(f"/{token}/run") == 404
    assert status(f"/{token}/run", run, Content_Type="text/plain") == 400
    for wrong in (
        {"files": {"../x": ""}},
        {"example": "../configs"},
        {"gpus": ["--help"]},
        {"launch": 1},
        {"changes": 1},
    ):
        assert status(f"/{token}/run", run | wrong) == 400, wrong

    # The kernel's table of sockets has it at 127.0.0.1 alone.
    tables = "".join(path.read_text() for path in Path("/proc/net").glob("tcp*"))
    assert re.findall(rf"(\w+):{parts.port:04X} 0+:0000 0A", tables) == ["0100007F"]


def main(heddle, pictures=None):
    options = webdriver.ChromeOptions()
    # Chromium's sandbox does not start as root, as in a container.
    for argument in "--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1366,900":
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with subprocess.Popen([heddle, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            check_refusals(address)
            with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser:
                page = Playground(browser, address, pictures)
                edit_and_run(page)
                stop_a_long_run(page)
                do_a_lab(page)
                assert browser.get_log("browser") == []
                loaded = browser.execute_script("return performance.getEntriesByType('resource').map(one => one.name)")
                assert {urlsplit(name).netloc for name in loaded} == {urlsplit(address).netloc}
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
