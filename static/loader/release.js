/**
 * This release's manifest, written by the build.
 * @type {{
 *   id: string,
 *   assets: Record<string, string>,
 *   downloads: Record<string, number>,
 *   later: Record<string, string>,
 * }} by asset name: its URL, the size of each startup download, and each deferred pack's digest
 */
export const release = JSON.parse(document.currentScript?.dataset.release ?? "");

/** @param {string} name */
export const getAssetUrl = (name) => new URL(release.assets[name], location.href).href;
