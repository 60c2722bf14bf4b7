// Headless Chromium for tests, on a folder that is served on localhost. tests/e2e/web_lib.sh runs scripts that use it.
//
//     withBrowser("site", async ({ open }) => {
//         const page = await open("index.html?scene=a.scene");
//         await page.keyboard.press("w");
//     });
//
// A page is Playwright's. The process fails if the function throws, or if any page logs an error or a WebGL warning.
"use strict";
const fs = require("fs");
const http = require("http");
const path = require("path");
const { execFileSync } = require("child_process");
const { chromium } = require("playwright-core");

const TIME_LIMIT = 300000; // milliseconds; it only guards against hanging
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css",
                ".json": "application/json", ".wasm": "application/wasm" };
const ARGUMENTS = ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
                   "--disable-background-networking", "--disable-component-update", "--disable-sync"];

// `intercept(request, response, file)` returns true for a request that it answers itself.
async function serve(folder, intercept) {
    const server = http.createServer((request, response) => {
        const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
        const file = path.join(folder, path.normalize(name), name.endsWith("/") ? "index.html" : "");
        if (!intercept?.(request, response, file)) {
            fs.readFile(file, (error, bytes) => error ? response.writeHead(404).end() : response.writeHead(200, {
                "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream", "Content-Length": bytes.length,
            }).end(bytes));
        }
    });
    await new Promise(resolve => server.listen(0, "127.0.0.1", resolve));
    return server;
}

function isProblem(message) {
    return message.type() === "error" ||
           (message.type() === "warning" && /GL_INVALID|GL ERROR|WebGL: (INVALID|too many)|RENDER WARNING/.test(message.text()));
}

// Waits until the page or frame has got past loading, and gives "running", "ended" or "failed".
async function settled(page, states = ["running", "ended", "failed"]) {
    const state = await page.waitForFunction(wanted => wanted.find(one => one === document.documentElement.dataset.state),
                                             states, { polling: 50 });
    return state.jsonValue();
}

// What the page tells the player.
function statusText(page) {
    return page.locator("#kiln-status").innerText();
}

// Waits for that many more frames.
function frames(page, count = 2) {
    return page.evaluate(async left => {
        while (left--) {
            await new Promise(requestAnimationFrame);
        }
    }, count);
}

function createSession(browser, origin, problems) {
    // Options are those of Playwright's newContext, and:
    //   before         a function that runs in the page before its scripts, with `beforeWith` as its argument
    //   expectErrors   a pattern for the console errors that this page should log
    // The page's `log` is a list of all that it has printed.
    async function newPage({ before, beforeWith, expectErrors, ...options } = {}) {
        const context = await browser.newContext({ viewport: { width: 320, height: 180 }, baseURL: origin, ...options });
        context.setDefaultTimeout(TIME_LIMIT);
        const page = Object.assign(await context.newPage(), { log: [] });
        const report = text => expectErrors?.test(text) || problems.push(`${page.url()}: ${text}`);
        page.on("console", message => page.log.push(message.text()) && isProblem(message) && report(message.text()));
        page.on("pageerror", error => report(error.stack ?? String(error)));
        if (before) {
            await page.addInitScript(before, beforeWith);
        }
        return page;
    }

    // Returns once the first frame is there.
    async function open(url, options) {
        const page = await newPage(options);
        await page.goto(url);
        if (await settled(page) !== "running") {
            throw new Error(`${url}: ${await statusText(page)}`);
        }
        return page;
    }

    // Starts a program of the site as from a command line, and gives its page. Give `page` to use one again, which is
    // much faster.
    async function start({ program = "game", pack, args = [], page, ...options }) {
        page ??= await newPage(options);
        const body = '<!DOCTYPE html><link rel="icon" href="data:,"><link rel="stylesheet" href="kiln.css">' +
                     '<canvas id="canvas"></canvas><script src="kiln.js"></script>';
        await page.route("**/run.html", route => route.fulfill({ contentType: "text/html", body }), { times: 1 });
        await page.goto("run.html");
        await page.evaluate(settings => void window.startKiln(settings), { program, pack, args });
        return page;
    }

    // As start, and waits for its end. What it saves with kiln_save_screenshot goes to the file `saveAs`.
    async function run({ saveAs, page, ...options }) {
        page ??= await newPage(options);
        const download = saveAs && page.waitForEvent("download");
        download?.catch(() => {});
        await start({ ...options, page });
        if (await settled(page, ["ended", "failed"]) === "failed") {
            throw new Error(`${options.args?.join(" ")}: ${await statusText(page)}`);
        }
        await (await download)?.saveAs(saveAs);
        return page;
    }

    return { origin, browser, newPage, open, start, run };
}

async function withBrowser(folder, scenario, { intercept } = {}) {
    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    const server = await serve(path.resolve(folder), intercept);
    const browser = await chromium.launch({ executablePath, args: ARGUMENTS });
    const problems = [];
    try {
        await scenario(createSession(browser, `http://127.0.0.1:${server.address().port}/`, problems));
    } catch (error) {
        problems.push(error.stack);
    }
    await browser.close();
    server.closeAllConnections();
    server.close();
    if (problems.length) {
        console.error(problems.slice(0, 20).join("\n"));
        process.exitCode = 1;
    }
}

module.exports = { withBrowser, settled, statusText, frames };
