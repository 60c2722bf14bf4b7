// Opens a scene of a site in a new Chromium, prints one line of JSON, and saves a picture as SITE-SCENE.png.
// usage: measure.js SITE one|crowd
"use strict";
const fs = require("fs");
const zlib = require("zlib");
const { withBrowser, frames } = require("browser");

const WARM_FRAMES = 5, TIMED_FRAMES = 10;
const [site, scene] = process.argv.slice(2);
// A frame's CPU time does not depend on the size, and in software 1,000 draws of a large picture take minutes.
const viewport = scene === "crowd" ? { width: 64, height: 36 } : { width: 480, height: 270 };

// Runs in the page. Reading a pixel waits until the first frame has really been drawn.
function watchFirstFrame() {
    const calls = WebGL2RenderingContext.prototype;
    const { drawElements, drawElementsInstanced } = calls;
    const BOX_INDICES = 36; // a sky has no more
    let models = 0;
    for (const draw of [drawElements, drawElementsInstanced]) {
        calls[draw.name] = function (...values) {
            models += values[1] > BOX_INDICES ? values[4] ?? 1 : 0;
            draw.apply(this, values);
        };
    }
    new MutationObserver((_, observer) => {
        if (document.documentElement.dataset.state !== "running") {
            return;
        }
        observer.disconnect();
        Object.assign(calls, { drawElements, drawElementsInstanced });
        const gl = document.getElementById("canvas").getContext("webgl2");
        const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
        const pixel = new Uint8Array(4);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
        gl.readPixels(gl.drawingBufferWidth / 2, gl.drawingBufferHeight / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
        window.firstFrame = { ms: performance.now(), models, isDrawn: pixel[0] + pixel[1] + pixel[2] > 0 };
    }).observe(document, { attributeFilter: ["data-state"], subtree: true });
}

// Of the page's main thread. Drawing is in another process, and in software here, so it is left out.
async function cpuPerFrame(page) {
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    // The counter is read between frames, some time after it is asked for, so the page's own clock dates each reading.
    await page.evaluate(() => {
        window.frameStarts = [];
        requestAnimationFrame(function count() {
            window.frameStarts.push(performance.now());
            requestAnimationFrame(count);
        });
    });
    async function read() {
        const metrics = Object.fromEntries((await session.send("Performance.getMetrics")).metrics.map(one => [one.name, one.value]));
        const now = (metrics.Timestamp - metrics.NavigationStart) * 1000;
        return { cpu: metrics.TaskDuration * 1000,
                 count: await page.evaluate(time => window.frameStarts.filter(start => start < time).length, now) };
    }
    await frames(page, WARM_FRAMES);
    const before = await read();
    await frames(page, TIMED_FRAMES);
    const after = await read();
    return (after.cpu - before.cpu) / (after.count - before.count);
}

// As a host would send them: gzipped where that is smaller.
function bytesOf(files) {
    const sizes = [...files].map(file => fs.readFileSync(file)).map(bytes => Math.min(bytes.length, zlib.gzipSync(bytes).length));
    return sizes.reduce((sum, size) => sum + size, 0);
}

const code = new Set(), assets = new Set();
withBrowser(site, async ({ open }) => {
    const page = await open(`index.html?scene=${scene}.scene`, { before: watchFirstFrame, viewport });
    const first = await page.evaluate(() => window.firstFrame);
    if (!first.isDrawn || first.models < (scene === "crowd" ? 1000 : 1)) {
        throw new Error(`the first frame is black or lacks models: ${JSON.stringify(first)}`);
    }
    const frameMs = scene === "crowd" ? await cpuPerFrame(page) : undefined;
    await page.screenshot({ path: `${site}-${scene}.png` });
    console.log(JSON.stringify({ firstFrameMs: first.ms, frameMs, codeBytes: bytesOf(code), assetBytes: bytesOf(assets) }));
}, { intercept: (_request, _response, file) => void (/\.(html|js|css|wasm)$/.test(file) ? code : assets).add(file) });
