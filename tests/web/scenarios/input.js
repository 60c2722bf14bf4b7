// Input and sound, as the games of probe.c hear and make them.
"use strict";
const assert = require("assert");
const { withBrowser, frames, settled } = require("browser");
const { runChecks, eventually, prints, locate, GREEN } = require("checks");

const MOUSE_LEFT = 165, MOUSE_RIGHT = 167, F5 = 132;

// Keeps the last sample that SDL has given the browser to play.
function listen() {
    const create = AudioContext.prototype.createScriptProcessor;
    AudioContext.prototype.createScriptProcessor = function (...settings) {
        const node = create.apply(this, settings);
        node.addEventListener("audioprocess", ({ outputBuffer }) =>
            setTimeout(() => window.heard = outputBuffer.getChannelData(0).at(-1)));
        return node;
    };
}

withBrowser(process.argv[2], session => {
    async function startProbe(args, options) {
        const page = await session.start({ program: "probe", args, viewport: { width: 200, height: 100 }, ...options });
        assert.equal(await settled(page), "running");
        return page;
    }

    return runChecks(session, {
        async "keys, the mouse and SDL's events arrive"() {
            const page = await startProbe(["input"]);
            await page.keyboard.press("z");
            await page.keyboard.press("F5");
            await page.mouse.click(150, 30);
            await page.mouse.click(150, 30, { button: "right" });
            await prints(page, "size 200 100 scale 1 fullscreen 0", "press 90", "release 90", "position 90", "SDL key Z",
                         `press ${F5}`, "mouse 150 30", `press ${MOUSE_LEFT}`, `release ${MOUSE_RIGHT}`, "SDL button 3");
        },
        async "a control on the page keeps its keys"() {
            const page = await startProbe(["input"]);
            await page.evaluate(() => document.body.appendChild(document.createElement("input")).focus());
            await page.keyboard.press("a");
            await page.locator("canvas").focus();
            await page.keyboard.press("b");
            await prints(page, "press 66");
            assert(!page.log.includes("press 65"));
            assert.equal(await page.locator("input").inputValue(), "a");
        },
        async "a touch acts as the mouse, in the display's pixels"() {
            const page = await startProbe(["input"], { hasTouch: true, deviceScaleFactor: 2 });
            await page.touchscreen.tap(50, 25);
            await prints(page, "size 400 200 scale 2 fullscreen 0", "mouse 100 50", `press ${MOUSE_LEFT}`, `release ${MOUSE_LEFT}`);
            await frames(page, 10);
            assert.equal(page.log.filter(line => line === `press ${MOUSE_LEFT}`).length, 1);
        },
        async "the mouse is captured and let go"() {
            const page = await startProbe(["input"]);
            const isLocked = () => page.evaluate(() => document.pointerLockElement !== null);
            await page.mouse.move(100, 50);
            await page.keyboard.press("F1");
            await prints(page, "captured 1");
            await page.mouse.click(100, 50);
            await eventually(isLocked);
            await page.keyboard.press("F1");
            await eventually(async () => !await isLocked());
        },
        async "the game enters and leaves fullscreen"() {
            const page = await startProbe(["input"]);
            const isFull = () => page.evaluate(() => document.fullscreenElement !== null);
            await page.keyboard.press("F2", { delay: 200 });
            await eventually(isFull);
            await eventually(() => page.log.some(line => line.endsWith("fullscreen 1")));
            page.log.length = 0;
            await page.keyboard.press("F2");
            await eventually(async () => !await isFull());
            await prints(page, "size 200 100 scale 1 fullscreen 0");
            await page.setViewportSize({ width: 240, height: 120 });
            await prints(page, "size 240 120 scale 1 fullscreen 0");
        },
        async "a window of the game's own fills the page"() {
            const page = await startProbe(["input", "own"]);
            await eventually(async () => (await locate(page, GREEN)).count === 200 * 100);
            await page.mouse.move(100, 50);
            await prints(page, "mouse 120 60");
        },
        async "sound plays after a key, in a loop that draws no frames"() {
            const page = await startProbe(["sound"], { before: listen });
            await page.keyboard.press("a");
            await page.waitForFunction(() => Math.abs(window.heard - 0.25) < 0.01, null, { polling: 50 });
        },
    });
});
