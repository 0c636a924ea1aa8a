// What Python cannot do, or could do only by running during an animation.
// `PageApi` in py/snapcheck/browser/page_api.py declares the members of `snapcheckPage`.
import "./reveal.js"; // first, so that its click listener runs before the others
import "./drag.js";
import { setAddress } from "./address.js";
import { database } from "./database.js";
import { callAfterPaint } from "./dom.js";
import { live } from "./live.js";
import { patchPage, schedulePreviewSave } from "./patch.js";
import { copyPicture } from "./picture-export.js";

Object.assign(globalThis, {
  snapcheckPage: {
    callAfterPaint,
    copyPicture,
    database,
    live,
    patchPage,
    schedulePreviewSave,
    setAddress,
  },
});
