// Saves the two pictures of the preloading game, in with/ and in without/ the browser's BC formats.
"use strict";
const assert = require("assert");
const { withBrowser } = require("browser");
const { savePictures } = require("checks");

function watchUploads(hidesFormats) {
    const context = WebGL2RenderingContext.prototype;
    const { getExtension, compressedTexImage2D } = context;
    context.getExtension = function (name) {
        return hidesFormats && /compress|float_linear|clip_control|depth_clamp|anisotropic/.test(name) ? null
                                                                                                       : getExtension.call(this, name);
    };
    context.compressedTexImage2D = function (...settings) {
        window.hasCompressed = true;
        compressedTexImage2D.apply(this, settings);
    };
}

withBrowser(process.argv[2], async session => {
    for (const folder of ["with", "without"]) {
        const page = await session.newPage({ before: watchUploads, beforeWith: folder === "without" });
        await savePictures(session, page, ["preload", "a.scene"], folder, 2);
        assert.equal(await page.evaluate(() => Boolean(window.hasCompressed)), folder === "with");
    }
});
