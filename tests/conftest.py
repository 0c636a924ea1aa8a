import os

import pytest
from hypothesis import settings

from snapcheck.tooling.builder.output import write_site
from snapcheck.tooling.builder.site import load_site
from tests.checkout import ROOT
from tests.serving import LocalServer

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def site_dir():
    """Build the site into SNAPCHECK_SITE, and return that directory."""
    directory = ROOT / os.environ.get("SNAPCHECK_SITE", "_site")
    write_site(load_site(), directory)
    return directory


@pytest.fixture(scope="session")
def site_url(site_dir):
    with LocalServer(site_dir) as server:
        yield server.url
