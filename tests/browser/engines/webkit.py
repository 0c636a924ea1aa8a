"""WebKitGTK on Xvfb: the closest engine to iOS Safari on Linux."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.remote.command import Command

from tests.browser.engines.tab import Tab, wait_until


@contextmanager
def launch_webkit():
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "2000x1300x24", "-nolisten", "tcp"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield WebKit(f":{server.stdout.readline().strip()}")
        finally:
            server.terminate()


class WebKit:
    def __init__(self, display):
        self._environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}

    @contextmanager
    def open_profile(self):
        """Yield a tab with separate storage."""
        service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=self._environment)
        with WebKitGTK(WebKitGTKOptions(), service) as driver:
            yield WebKitTab(driver, driver.current_window_handle)


class WebKitTab(Tab):
    def __init__(self, driver, handle):
        self._shared_driver, self._handle = driver, handle

    @property
    def _driver(self):
        if self._shared_driver.current_window_handle != self._handle:
            self._shared_driver.switch_to.window(self._handle)
        return self._shared_driver

    def navigate(self, url):
        self._driver.get(url)

    def reload(self):
        self._driver.refresh()

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def perform_actions(self, actions):
        self._driver.execute(Command.W3C_ACTIONS, {"actions": actions})

    def capture_new_window(self, open_window):
        before = set(self._shared_driver.window_handles)
        open_window()
        (handle,) = wait_until(
            lambda: set(self._shared_driver.window_handles) - before, "a new window"
        )
        return WebKitTab(self._shared_driver, handle)

    def set_viewport_size(self, width, height):
        toolbar_height = self.call_function("() => outerHeight - innerHeight")
        self._driver.set_window_size(width, height + toolbar_height)

    def take_screenshot(self):
        return self._driver.get_screenshot_as_png()
