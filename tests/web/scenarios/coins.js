// Plays the manual's coin game. usage: coins.js SITE
"use strict";
const assert = require("assert");
const { withBrowser, settled } = require("browser");
const { colorAt, eventually, locate } = require("checks");

// For a camera at (0, 7, 11) that looks at the origin, with a field of 36 degrees over 400x225.
function pixelOf(x, y, z) {
    const far = Math.hypot(7, 11);
    const scale = 112.5 / Math.tan(Math.PI / 10) / (far - (7 * y + 11 * z) / far);
    return [200 + scale * x, 112.5 - scale * (11 * y - 7 * z) / far];
}

// Runs in the page, and counts the samples that SDL plays which are not silent.
function listen() {
    const create = AudioContext.prototype.createScriptProcessor;
    window.heard = 0;
    AudioContext.prototype.createScriptProcessor = function (...settings) {
        const node = create.apply(this, settings);
        // After SDL has set its own handler.
        setTimeout(() => node.addEventListener("audioprocess", ({ outputBuffer }) => {
            window.heard += outputBuffer.getChannelData(0).filter(sample => Math.abs(sample) > 0.01).length;
        }));
        return node;
    };
}

withBrowser(process.argv[2], async ({ open }) => {
    const page = await open("./", { viewport: { width: 400, height: 225 }, before: listen });
    const hasCoin = async (x, z) => {
        const [red, , blue] = await colorAt(page, ...pixelOf(x, 0.7, z));
        return red > 180 && red > blue + 100;
    };
    // Nothing in the level is as bright as the text.
    const score = async () => (await locate(page, [255, 255, 255])).count;
    await eventually(() => hasCoin(3, 0));
    const firstScore = await score();
    assert.equal(await page.evaluate(() => window.heard), 0);

    await page.keyboard.down("d");
    await page.waitForFunction(() => window.heard > 1000);
    await page.keyboard.up("d");
    await eventually(async () => await score() !== firstScore);

    // The floor behind a coin is out of the robot's reach of it, so only picking the coin collects it.
    for (const [x, z] of [[1.5, -3.5], [-1.5, -3.5], [-3, 0], [0, 3]]) {
        const heard = await page.evaluate(() => window.heard);
        await page.mouse.click(...pixelOf(x, 1.1, z));
        await page.waitForFunction(before => window.heard > before + 1000, heard);
        await eventually(async () => !await hasCoin(x, z));
    }
    await eventually(async () => await score() > 3 * firstScore);
    await page.keyboard.press("r");
    await eventually(() => hasCoin(3, 0));
    await page.keyboard.press("Escape");
    assert.equal(await settled(page, ["ended", "failed"]), "ended");
});
