// While Python loads, replaces the default scene with the stored preview, or with none for a link.
const root = document.documentElement;

/** Whether the address is a link or a players' window, whose scene only Python can render. */
function isSceneFromAddress() {
  const isLink = location.hash !== "" && history.state === null;
  return isLink || location.hash.startsWith("#players");
}

function readStoredPreview() {
  try {
    return localStorage.getItem("snapcheck:scene-preview");
  } catch {
    return null; // storage is blocked
  }
}

/** @param {Promise<void>} bodyParsed */
export async function showScenePreview(bodyParsed) {
  const markup = isSceneFromAddress() ? "" : readStoredPreview();
  if (markup === null) return;
  root.dataset.scenePreview = "due";
  await bodyParsed;
  const scene = /** @type {HTMLElement} */ (document.getElementById("scene"));
  scene.innerHTML = markup;
  root.dataset.scenePreview = "shown";
}
