// Writes a glTF tentacle, 1 high: a textured tube on a chain of joints, with a clip called Sway that turns every joint.
// usage: make_model.js FOLDER, which has color.png and normals.png
"use strict";
const fs = require("fs");

const JOINTS = 25, SIDES = 8, KEYS = 31, SECONDS = 2;
const STEP = 1 / (JOINTS - 1);
const range = count => [...Array(count).keys()];
const chunks = [], bufferViews = [], accessors = [];

function accessor(type, rows, Numbers = Float32Array) {
    const bytes = Buffer.from(Numbers.from(rows.flat()).buffer);
    const extreme = pick => rows[0].map((_, lane) => Math.fround(pick(...rows.map(row => row[lane]))));
    bufferViews.push({ buffer: 0, byteOffset: Buffer.concat(chunks).length, byteLength: bytes.length });
    chunks.push(bytes);
    return accessors.push({ bufferView: accessors.length, componentType: Numbers === Float32Array ? 5126 : 5123, type,
                            count: rows.length, min: extreme(Math.min), max: extreme(Math.max) }) - 1;
}

function attribute(type, ofVertex, Numbers) {
    const rings = range(JOINTS).map(ring => range(SIDES + 1).map(side => ofVertex(ring, side * 2 * Math.PI / SIDES)));
    return accessor(type, rings.flat(), Numbers);
}

function tube() {
    const radius = ring => 0.16 * (1.02 - ring * STEP);
    const corners = range(JOINTS - 1).flatMap(ring => range(SIDES).flatMap(side =>
        [0, 1, SIDES + 2, 0, SIDES + 2, SIDES + 1].map(offset => [ring * (SIDES + 1) + side + offset])));
    const attributes = {
        POSITION: attribute("VEC3", (ring, angle) => [radius(ring) * Math.sin(angle), ring * STEP, radius(ring) * Math.cos(angle)]),
        NORMAL: attribute("VEC3", (_, angle) => [Math.sin(angle), 0, Math.cos(angle)]),
        TEXCOORD_0: attribute("VEC2", (ring, angle) => [angle / 2 / Math.PI, 1 - ring * STEP]),
        JOINTS_0: attribute("VEC4", ring => [ring, ring ? ring - 1 : 1, 0, 0], Uint16Array),
        WEIGHTS_0: attribute("VEC4", () => [0.5, 0.5, 0, 0]),
    };
    return { primitives: [{ attributes, indices: accessor("SCALAR", corners, Uint16Array), material: 0 }] };
}

function sway() {
    const input = accessor("SCALAR", range(KEYS).map(key => [key * SECONDS / (KEYS - 1)]));
    const turn = half => [0, 0, Math.sin(half), Math.cos(half)];
    const keysOf = joint => range(KEYS).map(key => turn(0.03 * Math.sin(key * 2 * Math.PI / (KEYS - 1) + joint * 0.4)));
    return { name: "Sway",
             samplers: range(JOINTS).map(joint => ({ input, output: accessor("VEC4", keysOf(joint)) })),
             channels: range(JOINTS).map(joint => ({ sampler: joint, target: { node: joint, path: "rotation" } })) };
}

const joints = range(JOINTS).map(joint =>
    ({ name: `joint${joint}`, translation: [0, joint && STEP, 0], children: joint + 1 < JOINTS ? [joint + 1] : undefined }));
const inverseBinds = range(JOINTS).map(joint => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -joint * STEP, 0, 1]);
const model = {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0, JOINTS] }],
    nodes: [...joints, { name: "body", mesh: 0, skin: 0 }],
    skins: [{ joints: range(JOINTS), inverseBindMatrices: accessor("MAT4", inverseBinds) }],
    meshes: [tube()],
    animations: [sway()],
    materials: [{ name: "Skin", normalTexture: { index: 1 },
                  pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0, roughnessFactor: 0.4 } }],
    textures: [{ source: 0 }, { source: 1 }],
    images: [{ uri: "color.png" }, { uri: "normals.png" }],
    accessors,
    bufferViews,
};
const bytes = Buffer.concat(chunks);
fs.writeFileSync(`${process.argv[2]}/tentacle.bin`, bytes);
fs.writeFileSync(`${process.argv[2]}/tentacle.gltf`,
                 JSON.stringify({ ...model, buffers: [{ uri: "tentacle.bin", byteLength: bytes.length }] }));
