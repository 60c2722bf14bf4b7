// The site as other people's servers and pages present it.
"use strict";
const assert = require("assert");
const fs = require("fs");
const path = require("path");
const zlib = require("zlib");
const { withBrowser, frames, settled } = require("browser");
const { runChecks, eventually, locate, shows, RED } = require("checks");

const site = path.resolve(process.argv[2]);
const FOLDER = "/games/my game/";
const requested = [];

// Below FOLDER, everything is compressed and the wasm has the wrong type.
function intercept(request, response, file) {
    requested.push(request.url);
    if (request.url === "/outer.html") {
        // The same server under its other name is another origin.
        const source = `http://localhost:${request.socket.localPort}/`;
        return response.writeHead(200, { "Content-Type": "text/html" }).end(`<!DOCTYPE html><link rel="icon" href="data:,">
            <body style="margin: 0; height: 3000px"><iframe src="${source}" width="160" height="90" style="border: 0"></iframe>`);
    }
    const type = { ".html": "text/html", ".css": "text/css" }[path.extname(file)] ?? "text/plain";
    return file.startsWith(site + FOLDER) && response.writeHead(200, { "Content-Type": type, "Content-Encoding": "gzip" })
        .end(zlib.gzipSync(fs.readFileSync(file.replace(FOLDER, "/")), { level: 1 }));
}

withBrowser(site, session => runChecks(session, {
    async "a subfolder, gzip, wrong types and a link's extra parameters do no harm"() {
        await shows(await session.open(`${FOLDER}?utm_source=friend&frames=1`), RED);
    },
    async "each file is downloaded once"() {
        requested.length = 0;
        await session.open("./");
        assert.deepEqual(requested.sort(), ["/", "/data/web.pack", "/game.js", "/game.wasm", "/kiln.css", "/kiln.js"]);
    },
    async "an iframe takes the keys after a click, and they do not scroll its page"() {
        const page = await session.newPage();
        await page.goto("outer.html");
        assert.equal(await settled(page.frames()[1]), "running");
        await shows(page, RED);
        const before = await locate(page, RED);
        await page.mouse.click(10, 10);
        for (const key of ["ArrowDown", "Space", "PageDown"]) {
            await page.keyboard.press(key);
        }
        await eventually(async () => {
            await page.keyboard.press("ArrowDown");
            return (await locate(page, RED)).count < before.count;
        });
        await frames(page, 10);
        assert.equal(await page.evaluate(() => scrollY), 0);
    },
    async "the canvas fills the window with all its pixels, and follows its size"() {
        const page = await session.open("./", { viewport: { width: 100, height: 60 }, deviceScaleFactor: 2 });
        const isCentred = async (x, y) => {
            const found = await locate(page, RED);
            return Math.abs(found.x - x) <= 1 && Math.abs(found.y - y) <= 1;
        };
        const size = () => page.locator("canvas").evaluate(canvas => [canvas.width, canvas.height]);
        assert.deepEqual(await size(), [200, 120]);
        await eventually(() => isCentred(100, 60));
        await page.setViewportSize({ width: 150, height: 80 });
        await eventually(() => isCentred(150, 80));
        assert.deepEqual(await size(), [300, 160]);
    },
}), { intercept });
