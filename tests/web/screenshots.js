// Saves pictures as `--screenshot` does natively, all from one browser.
// usage: node screenshots.js SITE <LINES
// Each line is: PNG game|view PACK [ARGUMENT...], where PACK is a path below SITE.
"use strict";
const fs = require("fs");
const { withBrowser } = require("./browser.js");

withBrowser(process.argv[2], async ({ newPage, run }) => {
    const page = await newPage();
    for (const line of fs.readFileSync(0, "utf8").split("\n").filter(Boolean)) {
        const [saveAs, program, pack, ...args] = line.trim().split(/\s+/);
        await run({ page, program, pack, saveAs, args: [...args, "--screenshot", "picture.png"] });
    }
});
