// The viewer's controls on its page. They steer it through engine/apps/view/remote.h, and follow what its keys change.
/* global startKiln */
"use strict";

/**
 * @typedef {Record<string, string>} Choice A name for each of some parts, such as { mesh: "a.mesh", material: "b.material" }.
 *
 * @typedef {object} Preview What `kiln preview --web` found out about the assets.
 * @property {{name: string, show: Choice}[]} subjects How each is best shown. The page starts with the first.
 * @property {string[]} hidden Assets that only serve to show others.
 */

(() => {
    const ASSETS = ["mesh", "material", "model", "scene"];
    const LISTS = [...ASSETS, "clip"];
    const wireframe = /** @type {HTMLInputElement} */ (byId("wireframe"));

    /** @param {string} id */
    function byId(id) {
        return /** @type {HTMLElement} */ (document.getElementById(id));
    }

    /** @param {string} part */
    function listOf(part) {
        return /** @type {HTMLSelectElement} */ (byId(part));
    }

    /**
     * Adds what the asset needs to be seen, such as a backdrop for glass or a scene for a post effect.
     * @param {Preview} preview @param {Choice} choice @returns {Choice}
     */
    function complete(preview, choice) {
        const name = choice.model ?? choice.material;
        const best = preview.subjects.find(subject => subject.name === name)?.show;
        return best?.post ? best : { ...best, ...choice };
    }

    /** What the address asks for, as the viewer's options. @param {Preview} preview */
    function firstArguments(preview) {
        const query = new URLSearchParams(location.search);
        const parts = [["scene"], ["model"], ["mesh", "material"]].find(group => group.some(part => query.get(part)));
        const asked = parts?.filter(part => query.get(part)).map(part => [part, query.get(part)]);
        const choice = asked ? complete(preview, Object.fromEntries(asked)) : preview.subjects[0]?.show ?? {};
        return Object.entries(choice).map(([part, name]) => `--${part}=${name}`);
    }

    class Controls {
        /** @param {KilnModule} module @param {Preview} preview */
        constructor(module, preview) {
            this.module = module;
            this.preview = preview;
            /** @type {Choice} What the viewer showed when it was last asked. */
            this.seen = {};
            for (const part of LISTS) {
                listOf(part).addEventListener("change", () => this.pick(part));
                // Live reload may have brought new assets.
                listOf(part).addEventListener("focus", () => this.fill(part));
            }
            wireframe.addEventListener("change", () => this.send({ wireframe: wireframe.checked ? "on" : "" }));
        }

        /**
         * Emscripten's own ccall would wait for main to end, in the version that Debian 12 has.
         * @param {"choice" | "shown" | "choose"} name @param {(string | number)[]} values @returns {string}
         */
        call(name, ...values) {
            const module = /** @type {Record<string, any>} */ (this.module);
            /** @type {number[]} */
            const copies = [];
            const result = module[`_remote_${name}`](...values.map(value => {
                if (typeof value === "number") {
                    return value;
                }
                const size = 3 * value.length + 1;
                const copy = module._malloc(size);
                module.stringToUTF8(value, copy, size);
                copies.push(copy);
                return copy;
            }));
            copies.forEach(copy => module._free(copy));
            return result ? module.UTF8ToString(result) : "";
        }

        /** @param {string} part @returns {string[]} */
        namesOf(part) {
            // The engine lists a model file among the meshes, since it loads as either.
            const names = part === "model" ? this.namesOf("mesh").filter(name => !/\.mesh$/i.test(name)) : [];
            for (let index = 0, name; (name = this.call("choice", part, index)); index++) {
                names.push(name);
            }
            return names.filter(name => !this.preview.hidden.includes(name));
        }

        /** @param {string} part */
        fill(part) {
            const list = listOf(part);
            const options = this.namesOf(part).map(name => new Option(name, name));
            if (part === "clip") {
                options.unshift(new Option("At rest", ""));
            }
            if (options.length !== list.length || options.some(({ value }, index) => value !== list.options[index].value)) {
                const kept = list.value;
                list.replaceChildren(...options);
                list.value = kept;
            }
            /** @type {HTMLElement} */ (list.parentElement).hidden = options.length <= (part === "clip" ? 1 : 0);
        }

        /** @param {Choice} choice */
        send(choice) {
            for (const [part, name] of Object.entries(choice)) {
                this.call("choose", part, name);
            }
        }

        /** A mesh needs a material, and a material a mesh. @param {string} part @param {boolean} isPicked */
        half(part, isPicked) {
            const names = [...listOf(part).options].map(option => option.value);
            const usual = names.find(name => /(^|\/)(sphere\.mesh|(white|clay)\.material)$/.test(name)) ?? names[0];
            return (isPicked ? listOf(part).value : this.seen[part]) || usual;
        }

        /** @param {string} part */
        pick(part) {
            if (part === "clip") {
                this.send({ clip: listOf(part).value });
                return;
            }
            /** @type {Choice} */
            const choice = part === "mesh" || part === "material"
                ? { mesh: this.half("mesh", part === "mesh"), material: this.half("material", part === "material") }
                : { [part]: listOf(part).value };
            this.send({ backdrop: "", post: "", ...complete(this.preview, choice) });
            // The address is then a link to this picture.
            history.replaceState(null, "", `?${new URLSearchParams(choice)}`);
        }

        /** Only a change is shown, so that a choice which the viewer has yet to carry out is not undone. */
        follow() {
            for (const part of [...LISTS, "wireframe", "error"]) {
                const name = this.call("shown", part);
                if (name !== this.seen[part]) {
                    this.seen[part] = name;
                    this.show(part, name);
                }
            }
        }

        /** @param {string} part @param {string} name */
        show(part, name) {
            if (part === "wireframe") {
                wireframe.checked = name !== "";
            } else if (part === "error") {
                byId(part).textContent = name;
            } else {
                this.fill(part === "model" ? "clip" : part);
                listOf(part).value = name;
            }
        }

        /** The viewer answers from its first frame until it ends. */
        tick() {
            const panel = byId("controls");
            const state = document.documentElement.dataset.state;
            const answers = state === "running" && ASSETS.some(part => this.call("shown", part));
            if (answers) {
                if (panel.hidden) {
                    ASSETS.forEach(part => this.fill(part));
                }
                this.follow();
            }
            panel.hidden = !answers;
            requestAnimationFrame(() => this.tick());
        }
    }

    // Without the file, every asset can still be chosen.
    fetch("preview.json")
        .then(response => response.json())
        .catch(() => ({ subjects: [], hidden: [] }))
        .then(async (/** @type {Preview} */ preview) => {
            new Controls(await startKiln({ program: "view", args: firstArguments(preview) }), preview).tick();
        });
})();
