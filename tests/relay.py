"""A Nostr relay on loopback that enforces the rules of public ones.

It follows NIP-01 (filters, `since`, `limit`, EOSE, OK, CLOSE), strfry's limits on timestamps and
its brief storage of ephemeral events, and nostr-rs-relay's silence on `limit: 0`.
"""

import hashlib
import json
import threading
import time
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from snapcheck.tooling.builder.host_settings import apply_live_settings
from snapcheck.tooling.builder.output import write_site
from snapcheck.tooling.builder.site import load_site

# Without them, two pages on one machine cannot connect with no STUN server.
PEER_FLAGS = [
    "--allow-loopback-in-peer-connection",
    "--disable-features=WebRtcHideLocalIpsWithMdns",
]
MALFORMED_MESSAGES = ["<html>", "null", "[]", '["EVENT"]', '["EVENT","x",{"content":7,"tags":7}]']
MAX_EVENT_AGE_S = 60
MAX_EVENT_LEAD_S = 900


def compute_event_id(event):
    fields = [0, *(event[key] for key in ("pubkey", "created_at", "kind", "tags", "content"))]
    serialized = json.dumps(fields, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(serialized.encode()).hexdigest()


def matches_filter(event, event_filter):
    topics = {value for name, value in event["tags"] if name == "x"}
    return (
        event["kind"] in event_filter.get("kinds", [event["kind"]])
        and event["created_at"] >= event_filter.get("since", 0)
        and not topics.isdisjoint(event_filter.get("#x", topics))
    )


class Relay:
    """`mode` is "healthy", "down", "unresponsive" or "malformed" (it adds invalid messages).

    `event_refusal` and `subscription_refusal`, if set, are the reasons with which it rejects every
    event or subscription. `sends_ok` is False for a relay that forwards events with no OK.
    """

    def __init__(self):
        self.mode, self.received_messages, self.clients = "healthy", [], {}
        self.event_refusal = self.subscription_refusal = ""
        self.sends_ok = True
        self._events = {}
        self._server = serve(
            self._serve_client, "127.0.0.1", 0, process_request=self._check_handshake
        )
        self.url = f"ws://localhost:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def write_site(self, output_directory):
        """Write to `output_directory` a site that uses only this relay, and no STUN server."""
        settings = {"relays": [self.url], "iceServers": []}
        write_site(apply_live_settings(load_site(), settings), output_directory)

    def _check_handshake(self, client, _):
        return client.respond(503, "") if self.mode == "down" else None

    def _serve_client(self, client):
        self.clients[client] = {}
        with suppress(ConnectionClosed):
            for text in client:
                self.received_messages.append(text)
                if self.mode == "malformed":
                    for malformed_text in MALFORMED_MESSAGES:
                        client.send(malformed_text)
                if self.mode != "unresponsive":
                    self._handle_message(client, json.loads(text))
        del self.clients[client]

    def _handle_message(self, client, message):
        match message:
            case ["REQ", subscription_id, _] if self.subscription_refusal:
                send_message(client, "CLOSED", subscription_id, self.subscription_refusal)
            case ["REQ", subscription_id, event_filter]:
                self.clients[client][subscription_id] = event_filter
                if event_filter.get("limit") != 0:
                    self._send_stored_events(client, subscription_id, event_filter)
            case ["CLOSE", subscription_id]:
                self.clients[client].pop(subscription_id, None)
            case ["EVENT", event]:
                self._handle_event(client, event)

    def _send_stored_events(self, client, subscription_id, event_filter):
        events = [e for e in list(self._events.values()) if matches_filter(e, event_filter)]
        events.sort(key=lambda event: -event["created_at"])
        for event in events[: event_filter.get("limit")]:
            send_message(client, "EVENT", subscription_id, event)
        send_message(client, "EOSE", subscription_id)

    def _handle_event(self, client, event):
        if reason := self._get_refusal(event):
            send_message(client, "OK", event["id"], False, reason)
        elif event["id"] in self._events:
            send_message(client, "OK", event["id"], True, "duplicate: have this event")
        else:
            self._events[event["id"]] = event
            if self.sends_ok:
                send_message(client, "OK", event["id"], True, "")
            self._broadcast_event(event)

    def _get_refusal(self, event):
        age = time.time() - event["created_at"]
        if event["id"] != compute_event_id(event):
            return "invalid: bad event id"
        if age > MAX_EVENT_AGE_S:
            return "invalid: ephemeral event expired"
        if -age > MAX_EVENT_LEAD_S:
            return "invalid: created_at too late"
        return self.event_refusal

    def _broadcast_event(self, event):
        for client, subscriptions in list(self.clients.items()):
            for subscription_id, event_filter in list(subscriptions.items()):
                if matches_filter(event, event_filter):
                    send_message(client, "EVENT", subscription_id, event)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.shutdown()


def send_message(client, *message):
    with suppress(ConnectionClosed):
        client.send(json.dumps(message))
