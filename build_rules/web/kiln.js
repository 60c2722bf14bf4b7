// Downloads a Kiln program and its pack, runs it on the page's #canvas, and tells the player when something is wrong.
// With data-program on its script element it starts by itself. Otherwise the page calls startKiln.
"use strict";

/**
 * @typedef {object} KilnSettings
 * @property {string} program The address of the program's .js and .wasm files, without the extension.
 * @property {string} [pack] The address of the pack: data/web.pack.
 * @property {string[]} [args] For main.
 *
 * @typedef {object} KilnFiles The part of Emscripten's file system that the page uses.
 * @property {(path: string) => void} mkdir
 * @property {(path: string, bytes: Uint8Array, options: {canOwn: boolean}) => void} writeFile
 * @property {(path: string) => Uint8Array<ArrayBuffer>} readFile
 * @property {(from: string, to: string) => void} rename
 *
 * @typedef {object} KilnModule A program, as Emscripten gives it.
 * @property {KilnFiles} FS
 * @property {(args: string[]) => number} callMain
 * @property {{currData: number | null, whenDone: () => Promise<number>}} Asyncify
 */

/** @type {(settings: KilnSettings) => Promise<KilnModule>} Resolves once main is running, and never if it cannot. */
var startKiln = (() => {
    const PACK_PATH = "/data/web.pack"; // where kiln_find_data looks
    const KEPT_ERROR_LINES = 12;
    const RELOAD_INTERVAL = 200; // milliseconds
    const script = /** @type {HTMLScriptElement} */ (document.currentScript);
    const root = document.documentElement;
    const status = Object.assign(document.createElement("div"), { id: "kiln-status", role: "status" });

    // ---- What the player is told ----

    /** @param {string} tag @param {string} text */
    function element(tag, text) {
        return Object.assign(document.createElement(tag), { textContent: text });
    }

    function hasStopped() {
        return root.dataset.state === "ended" || root.dataset.state === "failed";
    }

    /**
     * Only the first reason is shown, since any later one follows from it.
     * @param {"ended" | "failed"} state @param {string} message @param {string} [detail]
     */
    function stop(state, message, detail = "") {
        if (hasStopped()) {
            return;
        }
        root.dataset.state = state;
        const button = element("button", state === "ended" ? "Play again" : "Try again");
        button.onclick = () => location.reload();
        status.replaceChildren(element("p", message), element("pre", detail), button);
        status.hidden = false;
        if (document.pointerLockElement) {
            document.exitPointerLock();
        }
        if (document.fullscreenElement) {
            document.exitFullscreen();
        }
    }

    function showCanvas() {
        if (root.dataset.state === "loading") {
            root.dataset.state = "running";
            status.hidden = true;
        }
    }

    /** @returns {(received: number, total: number) => void} Takes bytes. The total is 0 if it is not known. */
    function showProgress() {
        const label = element("p", "Loading");
        const bar = document.createElement("progress");
        root.dataset.state = "loading";
        status.replaceChildren(label, bar);
        document.body.append(status);
        return (received, total) => {
            label.textContent = `Loading: ${(received / 1e6).toFixed(1)} MB`;
            if (total) {
                bar.value = received / total;
            }
        };
    }

    // ---- Downloads ----

    /** @param {string} url @param {RequestInit} [options] */
    async function request(url, options) {
        const response = await fetch(url, options);
        if (!response.ok) {
            throw new Error(`the server answered ${response.status} ${response.statusText}`);
        }
        return response;
    }

    /** Puts the address in any error. @template T @param {string} url @param {(url: string) => Promise<T>} take */
    function download(url, take) {
        return take(url).catch(error => Promise.reject(new Error(`${url}: ${error.message}`)));
    }

    /** @param {string} url @param {ReturnType<typeof showProgress>} report */
    async function readPack(url, report) {
        const { headers, body } = await request(url);
        // A compressed response's length is not that of what arrives.
        const total = headers.has("Content-Encoding") ? 0 : Number(headers.get("Content-Length"));
        const reader = /** @type {ReadableStream<Uint8Array>} */ (body).getReader();
        const parts = [];
        let size = 0;
        for (let part = await reader.read(); !part.done; part = await reader.read()) {
            parts.push({ bytes: part.value, offset: size });
            size += part.value.length;
            report(size, total);
        }
        const pack = new Uint8Array(size);
        parts.forEach(part => pack.set(part.bytes, part.offset));
        return pack;
    }

    /** @param {string} url */
    async function compileWasm(url) {
        const { body } = await request(url);
        // Many hosts give another type, which the compiler would refuse.
        return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
    }

    /** @param {string} url @returns {Promise<(options: object) => Promise<KilnModule>>} */
    function loadScript(url) {
        return new Promise((resolve, reject) => {
            const onload = () => resolve(Reflect.get(window, "createKilnProgram"));
            const onerror = () => reject(new Error("the server did not send it"));
            document.head.append(Object.assign(document.createElement("script"), { src: url, onload, onerror }));
        });
    }

    /** A rename gives the pack a new identity, by which the engine notices it. @param {KilnFiles} files @param {Uint8Array} pack */
    function installPack(files, pack) {
        files.writeFile(`${PACK_PATH}.new`, pack, { canOwn: true });
        files.rename(`${PACK_PATH}.new`, PACK_PATH);
    }

    /** For a page with data-live, which serve.sh adds. @param {string} url @param {KilnFiles} files */
    async function followPack(url, files) {
        let installed = "";
        while (!hasStopped()) {
            await new Promise(resolve => setTimeout(resolve, RELOAD_INTERVAL));
            try {
                const { headers } = await request(url, { method: "HEAD", cache: "no-store" });
                // These times are in whole seconds, so the pack is fetched once more when its second has passed.
                const time = headers.get("Last-Modified");
                const version = time === headers.get("Date") ? `${Math.random()}` : `${time}`;
                if (version !== installed) {
                    installPack(files, new Uint8Array(await (await request(url, { cache: "no-store" })).arrayBuffer()));
                    installed = version;
                }
            } catch {
                // The server may be restarting, and the game can go on with what it has.
            }
        }
    }

    // ---- The canvas ----

    /** SDL would take every key, even those that reload, zoom or open the tools. @param {KeyboardEvent} event */
    function belongsToBrowser({ target, key, ctrlKey, metaKey }) {
        const isInControl = target instanceof Element && target.closest("input, select, textarea, button, a");
        const isShortcut = (ctrlKey || metaKey) && !document.pointerLockElement && /^[rRlI0=+-]$/.test(key);
        return hasStopped() || isInControl || isShortcut;
    }

    /** @param {HTMLCanvasElement} canvas */
    function prepareInput(canvas) {
        for (const type of /** @type {const} */ (["keydown", "keypress"])) {
            addEventListener(type, event => belongsToBrowser(event) && event.stopImmediatePropagation(), true);
        }
        // SDL cancels the click that would give an iframe the keyboard.
        canvas.tabIndex = 0;
        canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
        canvas.addEventListener("contextmenu", event => event.preventDefault());
    }

    /** The engine draws into images of its own, and only copies the last to the canvas. @param {HTMLCanvasElement} canvas */
    function createContext(canvas) {
        canvas.addEventListener("webglcontextlost", () =>
            stop("failed", "The browser took the graphics context away, so the game has stopped.",
                 "This happens when the graphics driver restarts or runs out of memory."));
        return canvas.getContext("webgl2", { alpha: false, depth: false, antialias: false, powerPreference: "high-performance" });
    }

    // ---- The program ----

    /** What engine/platform/browser.c calls. A game that has been stopped is never woken. @param {() => KilnFiles} getFiles */
    function createPage(getFiles) {
        /** @param {(wake: () => void) => void} schedule @returns {Promise<void>} */
        const wait = schedule => new Promise(resolve => {
            showCanvas();
            schedule(() => hasStopped() || resolve());
        });
        return {
            nextFrame: () => wait(requestAnimationFrame),
            nextTask: () => wait(setTimeout),
            /** @param {string} path */
            download(path) {
                const href = URL.createObjectURL(new Blob([getFiles().readFile(path)]));
                Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
                setTimeout(() => URL.revokeObjectURL(href), 60000);
            },
        };
    }

    /** @param {KilnModule} module @param {string[]} args @param {string[]} errors What it has printed on stderr. */
    async function runMain(module, args, errors) {
        let exitStatus;
        try {
            exitStatus = module.callMain([...args]);
            exitStatus = module.Asyncify.currData ? await module.Asyncify.whenDone() : exitStatus;
        } catch (/** @type {any} */ error) {
            exitStatus = error?.status; // which a call of exit gives
            if (exitStatus === undefined) {
                console.error(error);
                errors.push(String(error));
            }
        }
        if (exitStatus === 0) {
            stop("ended", "The game has ended.");
        } else {
            stop("failed", "The game ended in an error.", errors.join("\n"));
        }
    }

    /** @param {string[]} errors @param {string} line */
    function printError(errors, line) {
        (/\berror\b/i.test(line) ? console.error : console.log)(line);
        errors.push(line);
        errors.splice(0, errors.length - KEPT_ERROR_LINES);
    }

    /** @param {Required<KilnSettings>} settings @param {HTMLCanvasElement} canvas @param {string[]} errors */
    async function load({ program, pack }, canvas, errors) {
        const report = showProgress();
        if (location.protocol === "file:") {
            throw new Error("A browser cannot run this from a folder. Put it on a web server, or start one in the folder:\n" +
                            "python3 -m http.server --bind 127.0.0.1");
        }
        const code = Promise.all([download(`${program}.js`, loadScript), download(`${program}.wasm`, compileWasm)]);
        const instantiated = code.then(([create, wasm]) => new Promise((resolve, reject) => create({
            canvas,
            page: createPage(() => module.FS),
            printErr: (/** @type {string} */ line) => printError(errors, line),
            /** @param {WebAssembly.Imports} imports @param {(instance: WebAssembly.Instance) => void} receive */
            instantiateWasm(imports, receive) {
                WebAssembly.instantiate(wasm, imports).then(receive, reject);
                return {};
            },
        }).then(resolve, reject)));
        const downloads = Promise.all([instantiated, download(pack, url => readPack(url, report))]);
        // A context takes a while to make, which the downloads hide.
        if (!createContext(canvas)) {
            stop("failed", "This game needs WebGL 2, which this browser does not have or has turned off.");
        }
        /** @type {[KilnModule, Uint8Array]} */
        const [module, bytes] = await downloads;
        module.FS.mkdir("/data");
        installPack(module.FS, bytes);
        return module;
    }

    /** @type {typeof startKiln} */
    function start({ program, pack = "data/web.pack", args = [] }) {
        const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
        /** @type {string[]} */
        const errors = [];
        prepareInput(canvas);
        // A callback of the game's, such as its sound's, runs outside main.
        addEventListener("error", ({ error }) => {
            if (error instanceof WebAssembly.RuntimeError) {
                stop("failed", "The game ended in an error.", String(error));
            }
        });
        return new Promise(resolve => load({ program, pack, args }, canvas, errors).then(module => {
            if (!hasStopped()) {
                runMain(module, args, errors);
                if ("live" in script.dataset) {
                    followPack(pack, module.FS);
                }
                resolve(module);
            }
        }, error => stop("failed", "The game could not be loaded.", error.message)));
    }

    if (script.dataset.program) {
        // Only the names that the page lists, since sites add their own to a shared link.
        const query = new URLSearchParams(location.search);
        const names = (script.dataset.options ?? "").split(" ").filter(name => query.get(name));
        start({ program: script.dataset.program, args: names.flatMap(name => [`--${name}`, `${query.get(name)}`]) });
    }
    return start;
})();
