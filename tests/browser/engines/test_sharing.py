"""Copy picture in WebKit and Firefox. tests/browser/test_live.py does it in Chromium."""

import base64
import io

from PIL import Image

from tests.browser.engines.tab import wait_until

# Headless Firefox has no clipboard for images, so this records what the real `write` accepted.
RECORD_CLIPBOARD_JS = """() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    navigator.clipboard.write = async (items) => {
        await write(items);
        const reader = new FileReader();
        reader.onload = () => (window.copiedImage = reader.result);
        reader.readAsDataURL(await items[0].getType("image/png"));
    };
}"""


def read_copied_image(tab):
    url = wait_until(lambda: tab.call_function("() => window.copiedImage"), "a copied image")
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")


def test_copy_picture_writes_scene_to_clipboard(new_tab):
    gm = new_tab()
    gm.call_function(RECORD_CLIPBOARD_JS)
    gm.tap_buttons("Share", "For the players", "Copy picture")
    assert gm.wait_for_texts("#notice p") == ["Copied."]
    image = read_copied_image(gm)
    assert image.size == (1200, 750)
    assert len(image.getcolors(10**6)) > 5000
