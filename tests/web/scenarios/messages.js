// What the page tells a player.
"use strict";
const assert = require("assert");
const fs = require("fs");
const path = require("path");
const { pathToFileURL } = require("url");
const { withBrowser, settled, statusText } = require("browser");
const { runChecks, eventually, shows, RED } = require("checks");

const site = process.argv[2];
let intercept = null;

async function expectFailure(page, pattern) {
    assert.equal(await settled(page, ["ended", "failed"]), "failed");
    assert(await page.locator("#kiln-status").isVisible());
    assert.match(await statusText(page), pattern);
}

withBrowser(site, session => {
    const { newPage, open, start } = session;

    async function expectFailureWhen(name, answer, pattern) {
        intercept = (request, response) => request.url.endsWith(name) && (answer(response), true);
        const page = await newPage({ expectErrors: /Failed to load resource|web.pack/ });
        await page.goto("./");
        await expectFailure(page, pattern).finally(() => intercept = null);
    }

    return runChecks(session, {
        async "progress shows while the pack downloads"() {
            let finish;
            intercept = (request, response, file) => {
                if (file.endsWith(".pack")) {
                    const bytes = fs.readFileSync(file), half = bytes.length / 2;
                    response.writeHead(200, { "Content-Length": bytes.length, "Content-Type": "application/octet-stream" })
                        .write(bytes.subarray(0, half));
                    finish = () => response.end(bytes.subarray(half));
                }
                return file.endsWith(".pack");
            };
            const page = await newPage();
            await page.goto("./");
            await eventually(async () => Math.abs(await page.locator("progress").evaluate(bar => bar.value) - 0.5) < 0.01);
            intercept = null;
            finish();
            await shows(page, RED);
        },
        async "a missing file is named"() {
            await expectFailureWhen("web.pack", response => response.writeHead(404).end(), /data\/web.pack: .* 404/);
            await expectFailureWhen("game.wasm", response => response.writeHead(503).end(), /game.wasm: .* 503/);
            await expectFailureWhen("game.js", response => response.writeHead(404).end(), /game.js: /);
        },
        async "a download that breaks off is named"() {
            await expectFailureWhen("web.pack", response => response.writeHead(200, { "Content-Length": 9999 })
                .write("x".repeat(2000), () => response.destroy()), /could not be loaded[^]*data\/web.pack/);
        },
        async "a host's own page in a file's place is an error"() {
            const answer = response => response.writeHead(200, { "Content-Type": "text/html" }).end("<!DOCTYPE html>");
            await expectFailureWhen("web.pack", answer, /ended in an error[^]*web.pack/);
            await expectFailureWhen("game.wasm", answer, /could not be loaded[^]*game.wasm/);
        },
        async "a browser with no WebGL 2 is told so"() {
            const page = await newPage({ before: () => HTMLCanvasElement.prototype.getContext = () => null });
            await page.goto("./");
            await expectFailure(page, /needs WebGL 2/);
        },
        async "a lost context is reported"() {
            const page = await open("./");
            await page.evaluate(() =>
                document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
            await expectFailure(page, /graphics context/);
        },
        async "an error is shown as text, whatever the address holds"() {
            const page = await newPage({ expectErrors: /kiln-game: error/ });
            await page.goto(`./?scene=${encodeURIComponent("<b id=bold>x</b>")}`);
            await expectFailure(page, /ended in an error[^]*<b id=bold>x<\/b>[^]*scenes\/main.scene/);
            assert.equal(await page.locator("#bold").count(), 0);
        },
        async "a call of exit and a crash are reported"() {
            for (const [key, pattern] of [["x", /error[^]*out of coins/], ["c", /error[^]*unreachable/]]) {
                const page = await start({ program: "probe", args: ["sound"], expectErrors: /unreachable/ });
                await settled(page);
                await page.keyboard.press(key);
                await expectFailure(page, pattern);
            }
        },
        async "a page that is opened from a folder says how to serve it"() {
            const page = await newPage({ expectErrors: /CORS|Failed to load resource/ });
            await page.goto(pathToFileURL(path.resolve(site, "index.html")).href);
            await expectFailure(page, /web server/);
        },
    });
}, { intercept: (...request) => intercept?.(...request) });
