// Makes every symbol of a WebAssembly object local but those that start with kiln_, so that the engine's own names
// cannot clash with a game's. objcopy does this on other systems, and has no such option for WebAssembly.
// usage: node hide-wasm-symbols.js OBJECT
//
// The layout is that of Linking.md in WebAssembly's tool-conventions.
"use strict";
const fs = require("fs");

const HEADER_SIZE = 8, CUSTOM_SECTION = 0, SYMBOL_TABLE = 8;
const DATA_SYMBOL = 1, SECTION_SYMBOL = 3;
const WEAK = 0x1, LOCAL = 0x2, UNDEFINED = 0x10, EXPLICIT_NAME = 0x40;
const KEPT = /^(kiln_|__)/; // Emscripten looks for the second kind

const bytes = fs.readFileSync(process.argv[2]);
let at = HEADER_SIZE;

function readNumber() {
    let value = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
        more = bytes.readUInt8(at) >= 128;
        value += (bytes[at++] & 127) * scale;
    }
    return value;
}

function readName() {
    const size = readNumber();
    return bytes.toString("utf8", at, at += size);
}

/** Moves into the first section or subsection that is wanted. @param {(id: number) => boolean} isWanted */
function enter(isWanted) {
    for (;;) {
        const id = readNumber(), size = readNumber(), end = at + size;
        if (isWanted(id)) {
            return;
        }
        at = end;
    }
}

function hideSymbol() {
    const kind = readNumber(), flagsAt = at, flags = readNumber(), isDefined = !(flags & UNDEFINED);
    if (kind !== DATA_SYMBOL) {
        readNumber(); // its index
    }
    const hasName = kind === DATA_SYMBOL || (kind !== SECTION_SYMBOL && (isDefined || flags & EXPLICIT_NAME));
    const name = hasName ? readName() : "";
    if (kind === DATA_SYMBOL && isDefined) {
        Array.from({ length: 3 }, readNumber); // its segment, offset and size
    }
    if (isDefined && !(flags & WEAK) && !KEPT.test(name)) {
        bytes[flagsAt] |= LOCAL;
    }
}

enter(id => id === CUSTOM_SECTION && readName() === "linking");
readNumber(); // the version
enter(id => id === SYMBOL_TABLE);
for (let count = readNumber(); count > 0; count--) {
    hideSymbol();
}
fs.writeFileSync(process.argv[2], bytes);
