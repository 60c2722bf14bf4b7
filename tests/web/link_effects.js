// Has Chromium compile and link every variant of each effect's blob. A scene would reach only some of them.
// usage: node link_effects.js SITE BLOB...
"use strict";
const fs = require("fs");
const { withBrowser } = require("./browser.js");

// Runs in the page. Each variant is linked with the plain shader of the other stage, which is the first of its stage.
function findProblems(codes) {
    const gl = window.gl ??= document.createElement("canvas").getContext("webgl2");
    const compile = (type, code) => {
        const shader = gl.createShader(type);
        gl.shaderSource(shader, code);
        gl.compileShader(shader);
        return shader;
    };
    const link = (...shaders) => {
        const program = gl.createProgram();
        shaders.forEach(shader => gl.attachShader(program, shader));
        gl.linkProgram(program);
        const logs = [...shaders.map(shader => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
        return gl.getProgramParameter(program, gl.LINK_STATUS) ? [] : [logs.join("\n")];
    };
    const isVertex = code => code.includes("gl_Position");
    const [vertex, ...otherVertices] = codes.filter(isVertex).map(code => compile(gl.VERTEX_SHADER, code));
    const fragments = codes.filter(code => !isVertex(code)).map(code => compile(gl.FRAGMENT_SHADER, code));
    return [...fragments.flatMap(fragment => link(vertex, fragment)),
            ...otherVertices.flatMap(other => link(other, fragments[0]))];
}

withBrowser(process.argv[2], async ({ newPage }) => {
    const page = await newPage();
    for (const file of process.argv.slice(3)) {
        const codes = fs.readFileSync(file, "latin1").split("\0").flatMap(text => text.match(/#version 300 es.*/s) ?? []);
        const problems = codes.length < 2 ? ["it lacks a stage"] : await page.evaluate(findProblems, codes);
        if (problems.length) {
            throw new Error(`${file}: ${problems[0]}`);
        }
    }
});
