"""Each test here runs in WebKit and in Firefox."""

from contextlib import ExitStack

import pytest

from tests.browser.engines.firefox import launch_firefox
from tests.browser.engines.installation import require_browser
from tests.browser.engines.webkit import launch_webkit
from tests.browsers import NEEDS_FIREFOX, NEEDS_WEBKIT, find_firefox, has_webkit

ENGINES = {
    "webkit": (launch_webkit, has_webkit, NEEDS_WEBKIT),
    "firefox": (launch_firefox, find_firefox, NEEDS_FIREFOX),
}


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    launch_browser, is_installed, message = ENGINES[request.param]
    require_browser(is_installed(), message)
    with launch_browser() as browser:
        yield browser


@pytest.fixture
def new_tab(engine, site_url):
    """A factory of tabs with separate storage, which opens `url`."""
    with ExitStack() as stack:

        def open_tab(url=site_url):
            tab = stack.enter_context(engine.open_profile())
            tab.set_viewport_size(390, 700)
            tab.navigate(url)
            return tab

        yield open_tab
