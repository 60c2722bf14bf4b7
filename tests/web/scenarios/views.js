// Saves the two pictures of the game that draws into a target and splits the screen.
"use strict";
const { withBrowser } = require("browser");
const { savePictures } = require("checks");

withBrowser(process.argv[2], async session => savePictures(session, await session.newPage(), ["views", "data/web.pack"], ".", 2));
