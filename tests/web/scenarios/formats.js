// Saves the two pictures of the preloading game, in with/ and in without/ the browser's BC formats.
"use strict";
const assert = require("assert");
const { withBrowser, settled } = require("browser");
const { eventually } = require("checks");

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

withBrowser(process.argv[2], async ({ newPage, start }) => {
    for (const folder of ["with", "without"]) {
        const page = await newPage({ before: watchUploads, beforeWith: folder === "without" });
        const saved = [];
        page.on("download", download => saved.push(download.saveAs(`${folder}/${download.suggestedFilename()}`)));
        await start({ page, program: "probe", args: ["preload", "a.scene"] });
        assert.equal(await settled(page, ["ended", "failed"]), "ended", page.log.join("\n"));
        await eventually(() => saved.length === 2);
        await Promise.all(saved);
        assert.equal(await page.evaluate(() => Boolean(window.hasCompressed)), folder === "with");
    }
});
