// Caches one complete release. The build defines RELEASE above this code.
//
// Asset URLs are content-hashed, so releases share one cache without collisions. index.html lists
// its assets and is stored last, so that one write switches releases atomically. An open page
// fetches all its code just after startup, so it keeps working until it is reloaded.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { registration, clients } = worker;
const SCOPE_URL = registration.scope;
const CACHE_NAME = `snapcheck:${SCOPE_URL}`; // other sites and copies may share the origin

/** @param {string} path */
const resolveUrl = (path) => new URL(path, SCOPE_URL).href;
const RELEASE_URLS = [...Object.keys(RELEASE.assets), ...RELEASE.extras, "./"].map(resolveUrl);

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function downloadFile(path, options) {
  const response = await fetch(resolveUrl(path), options);
  if (!response.ok) throw new Error(`${path} returned HTTP ${response.status}`);
  return response;
}

/**
 * @param {Cache} cache
 * @param {string} path
 * @param {string} integrity
 */
async function storeAsset(cache, path, integrity) {
  if (await cache.match(resolveUrl(path))) return;
  // The HTTP cache probably has it. Bypass that only if its copy fails the integrity check.
  const response = await downloadFile(path, { integrity, cache: "force-cache" }).catch(() =>
    downloadFile(path, { integrity, cache: "reload" }),
  );
  await cache.put(resolveUrl(path), response);
}

async function downloadPage() {
  // By file name, since some hosts reject a directory URL.
  const response = await downloadFile("index.html", { cache: "no-cache" });
  const page = await response.text();
  if (!page.includes(RELEASE.id)) throw new Error(`index.html is not of release ${RELEASE.id}`);
  // A new response, because Safari rejects one that came through a redirect.
  return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function storeRelease() {
  const cache = await caches.open(CACHE_NAME);
  const page = await downloadPage();
  const extras = await Promise.all(
    RELEASE.extras.map((p) => downloadFile(p, { cache: "no-cache" })),
  );
  await Promise.all(Object.entries(RELEASE.assets).map((asset) => storeAsset(cache, ...asset)));
  await Promise.all(
    extras.map((extra, index) => cache.put(resolveUrl(RELEASE.extras[index]), extra)),
  );
  await cache.put(SCOPE_URL, page);
}

async function listCachedUrls() {
  const requests = await (await caches.open(CACHE_NAME)).keys();
  return requests.map(({ url }) => url);
}

async function isComplete() {
  const urls = await listCachedUrls();
  return RELEASE_URLS.every((url) => urls.includes(url));
}

async function deleteOlderReleases() {
  const cache = await caches.open(CACHE_NAME);
  const unused = (await listCachedUrls()).filter((url) => !RELEASE_URLS.includes(url));
  if (registration.installing || registration.waiting) return; // a newer release may need them
  await Promise.all(unused.map((url) => cache.delete(url)));
}

/**
 * Returns the HTTP cache's copy of `url`, if any, with which Chromium stores the compiled wasm.
 * @param {string} url
 */
async function fetchFromHttpCache(url) {
  const response = await fetch(url, { cache: "only-if-cached", mode: "same-origin" }).catch(
    () => null,
  );
  return response?.ok && response;
}

/** @param {Request} request */
async function handleRequest(request) {
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname;
  const key = url === resolveUrl("index.html") ? SCOPE_URL : url;
  const cached = await caches
    .match(key, { cacheName: CACHE_NAME, ignoreVary: true })
    .catch(() => null);
  if (!cached) return fetch(request);
  return (url.endsWith(".wasm") && (await fetchFromHttpCache(url))) || cached;
}

/** @param {ExtendableMessageEvent["source"]} client */
async function reportStatus(client) {
  const postStatus = async () =>
    client?.postMessage({ id: RELEASE.id, complete: await isComplete() });
  await postStatus();
  // The browser, or another site on this origin, may have cleared the cache.
  if (!(await isComplete())) await storeRelease().then(postStatus, () => {});
}

worker.oninstall = (event) => event.waitUntil(storeRelease().then(() => worker.skipWaiting()));
worker.onactivate = (event) => event.waitUntil(deleteOlderReleases().then(() => clients.claim()));
worker.onmessage = (event) => event.waitUntil(reportStatus(event.source));
worker.onfetch = (event) => {
  if (event.request.method === "GET") event.respondWith(handleRequest(event.request));
};
