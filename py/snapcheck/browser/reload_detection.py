"""Distinguishes a reloaded tab from a duplicated one, which has the same history and session."""

from pyodide.ffi import JsException, create_once_callable
from pyscript import document, window

from snapcheck.browser.storage import DomStorage
from snapcheck.storage.records import generate_id

_session = DomStorage("sessionStorage")
_LOCK_KEY = "tab-lock"
_LEFT_KEY = "tab-left"  # set while the tab is on another page, so never in a duplicate


async def is_same_tab() -> bool:
    """Return whether this load is a reload, a return by Back, or the restore of a discarded tab."""
    was_discarded = (
        document.wasDiscarded if hasattr(document, "wasDiscarded") else await _was_discarded()
    )
    types = {entry.type for entry in window.performance.getEntriesByType("navigation")}
    has_returned = "back_forward" in types and bool(_session.get_item(_LEFT_KEY))
    record_return()
    return was_discarded or has_returned or "reload" in types


def record_leave() -> None:
    _session.remove_item(_LOCK_KEY)
    _session.set_item(_LEFT_KEY, "yes")


def record_return() -> None:
    _session.remove_item(_LEFT_KEY)


async def _was_discarded() -> bool:
    """Emulate `document.wasDiscarded`: the last page recorded a Web Lock that is no longer held."""
    if not hasattr(window.navigator, "locks"):  # absent over plain http
        return False
    locks = window.navigator.locks
    last_name, lock_name = _session.get_item(_LOCK_KEY), f"snapcheck:{generate_id()}"
    _session.set_item(_LOCK_KEY, lock_name)
    hold_lock = create_once_callable(lambda _: window.Promise.new(lambda *_: None))
    locks.request(lock_name, hold_lock).catch(lambda _: None)  # rejected where storage is blocked
    try:
        return bool(last_name) and all(x.name != last_name for x in (await locks.query()).held)
    except JsException:
        return False
