// What the scripts of scenarios/ share.
"use strict";
const assert = require("assert");
const { execFileSync } = require("child_process");
const { settled } = require("./browser.js");

const TIME_LIMIT = 120000; // milliseconds; it only guards against hanging

// Runs each function in turn, and names those that fail. Their pages are closed, since a game never stops drawing.
async function runChecks({ browser }, checks) {
    for (const [name, check] of Object.entries(checks)) {
        if (new RegExp(process.env.ONLY_CHECK ?? "").test(name)) {
            await check().catch(error => {
                console.error(`FAIL ${name}: ${error.stack}`);
                process.exitCode = 1;
            });
            await Promise.all(browser.contexts().map(context => context.close()));
        }
    }
}

async function eventually(condition) {
    const deadline = Date.now() + TIME_LIMIT;
    while (!await condition()) {
        if (Date.now() > deadline) {
            throw new Error(`never came true: ${condition}`);
        }
        await new Promise(resolve => setTimeout(resolve, 20));
    }
}

// Waits until the program has printed each of the lines.
async function prints(page, ...lines) {
    await eventually(() => lines.every(line => page.log.includes(line))).catch(() => {
        throw new Error(`expected ${lines.join(", ")}; got ${page.log.join(", ")}`);
    });
}

async function askPixels(page, command, numbers) {
    await page.screenshot({ path: "now.png" });
    const answer = execFileSync("pixels", [command, "now.png", ...numbers.map(Math.round).map(String)], { encoding: "utf8" });
    return answer.split(" ").map(Number);
}

// Gives [red, green, blue].
function colorAt(page, x, y) {
    return askPixels(page, "at", [x, y]);
}

// The pixels that have a colour: their count and their centre.
async function locate(page, color) {
    const [count, x, y] = await askPixels(page, "find", [...color, 2]);
    return { count, x, y };
}

async function shows(page, color) {
    await eventually(async () => (await locate(page, color)).count > 0);
}

// Runs a game of probe.c to its end, and puts the `count` screenshots that it saves in a folder.
async function savePictures({ start }, page, args, folder, count) {
    const saved = [];
    page.on("download", download => saved.push(download.saveAs(`${folder}/${download.suggestedFilename()}`)));
    await start({ page, program: "probe", args });
    assert.equal(await settled(page, ["ended", "failed"]), "ended", page.log.join("\n"));
    await eventually(() => saved.length === count);
    await Promise.all(saved);
}

module.exports = { savePictures, runChecks, eventually, prints, colorAt, locate, shows,
                   RED: [255, 0, 0], GREEN: [0, 255, 0], BLUE: [0, 0, 255] };
