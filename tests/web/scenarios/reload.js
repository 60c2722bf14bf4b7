// Edits ./content while build_rules/web/serve.sh serves it at the address that is given.
"use strict";
const fs = require("fs");
const { withBrowser } = require("browser");
const { shows, RED, GREEN } = require("checks");

function edit(file, from, to) {
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(from, to));
}

withBrowser(".", async ({ open }) => {
    const page = await open(process.argv[2], { viewport: { width: 64, height: 64 } });
    await shows(page, RED);
    edit("content/red.material", "1, 0, 0", "0, 1, 0");
    await shows(page, GREEN);
    edit("content/flat.frag", "vec4(g_Color", "vec4(1.0 - g_Color");
    await shows(page, [255, 0, 255]);
});
