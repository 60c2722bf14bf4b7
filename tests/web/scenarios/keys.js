// The demo's eleven keys, on a site whose pyramid is pure green and whose red ball is pure red.
"use strict";
const assert = require("assert");
const { withBrowser, frames, settled, statusText } = require("browser");
const { eventually, locate, GREEN, RED } = require("checks");

// The game's clock moves on by a tenth of a second for each frame, so that a key does the same on any machine.
function useSteadyClock() {
    const request = requestAnimationFrame;
    let now = 1;
    performance.now = () => now;
    window.requestAnimationFrame = callback => request(time => {
        now += document.lastFrameTime === time ? 0 : 100;
        document.lastFrameTime = time;
        callback(time);
    });
}

withBrowser(process.argv[2], async ({ open }) => {
    const page = await open("./", { viewport: { width: 192, height: 108 }, before: useSteadyClock });
    const look = async () => ({ pyramid: await locate(page, GREEN), ball: await locate(page, RED) });
    let seen = await look();

    async function moves(key, condition) {
        const before = seen;
        await eventually(async () => {
            await page.keyboard.press(key);
            await frames(page);
            seen = await look();
            return JSON.stringify(seen) !== JSON.stringify(before);
        });
        assert(condition(seen, before), `${key}: from ${JSON.stringify(before)} to ${JSON.stringify(seen)}`);
    }

    const ballStays = (now, old) => now.ball.x === old.ball.x && now.ball.y === old.ball.y;
    const start = seen;
    await moves("d", (now, old) => now.pyramid.x > old.pyramid.x + 2 && ballStays(now, old));
    await moves("a", (now, old) => now.pyramid.x < old.pyramid.x - 2 && ballStays(now, old));
    await moves("w", (now, old) => now.pyramid.y < old.pyramid.y - 2 && ballStays(now, old));
    await moves("s", (now, old) => now.pyramid.y > old.pyramid.y + 2 && ballStays(now, old));
    // The pyramid starts turned 32 degrees clockwise. It is widest at 45 degrees, and narrowest at 0.
    await moves("q", (now, old) => now.pyramid.count < old.pyramid.count && ballStays(now, old));
    await moves("e", (now, old) => now.pyramid.count > old.pyramid.count && ballStays(now, start));
    await moves("ArrowLeft", (now, old) => now.ball.x > old.ball.x + 2 && now.pyramid.x > old.pyramid.x + 2);
    await moves("ArrowRight", (now, old) => now.ball.x < old.ball.x - 2 && now.pyramid.x < old.pyramid.x - 2);
    await moves("ArrowUp", (now, old) => now.ball.y > old.ball.y + 1 && now.ball.count > old.ball.count);
    await moves("ArrowDown", (now, old) => now.ball.y < old.ball.y - 1 && now.ball.count < old.ball.count);
    await page.keyboard.press("Escape");
    assert.equal(await settled(page, ["ended", "failed"]), "ended");
    assert.match(await statusText(page), /The game has ended/);
});
