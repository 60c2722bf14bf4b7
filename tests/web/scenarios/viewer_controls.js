// Uses each of the viewer's controls on the site of web_preview_test.sh. usage: viewer_controls.js SITE ODD_MATERIAL
"use strict";
const assert = require("assert");
const { withBrowser } = require("browser");
const { colorAt, eventually, locate, RED, GREEN, BLUE } = require("checks");

const [site, oddMaterial] = process.argv.slice(2);
const viewport = { width: 640, height: 240 };

function middleIs(page, color) {
    return eventually(async () =>
        (await colorAt(page, 300, 130)).every((channel, index) => Math.abs(channel - color[index]) <= 2));
}

async function countColor(page, color) {
    return (await locate(page, color)).count;
}

function optionsOf(page, label) {
    return page.getByLabel(label).locator("option").allTextContents();
}

function titleIs(page, title) {
    return page.waitForFunction(wanted => document.title === `${wanted} - Kiln`, title);
}

async function chooseMeshAndMaterial(page) {
    assert.deepEqual(await optionsOf(page, "Mesh"), ["cube.mesh", "kiln-preview/sphere.mesh", "leg.gltf", "plane.mesh"]);
    assert.deepEqual(await optionsOf(page, "Material"),
                     [oddMaterial, "kiln-preview/clay.material", "leg.gltf#Cloth", "leg.gltf#Skin", "post.material", "red.material"]);
    await middleIs(page, BLUE);
    await page.getByLabel("Material").selectOption("red.material");
    await middleIs(page, RED);
    await page.getByLabel("Mesh").selectOption("cube.mesh");
    await titleIs(page, "cube.mesh in red.material");
}

async function turnAndShowEdges(page) {
    const solid = await countColor(page, RED);
    await page.mouse.move(200, 120);
    await page.mouse.down();
    await page.mouse.move(250, 80, { steps: 2 });
    await page.mouse.up();
    await eventually(async () => Math.abs(await countColor(page, RED) - solid) > solid / 20);
    await page.getByLabel("Wireframe").check();
    await eventually(async () => await countColor(page, RED) < solid / 4);
    // The control follows the key, which is the viewer's again after a click in the picture.
    await page.mouse.click(100, 120);
    await page.keyboard.press("w");
    await page.waitForFunction(() => !document.getElementById("wireframe").checked);
    await middleIs(page, RED);
}

async function chooseModelAndScene(page) {
    await page.getByLabel("Model").selectOption("leg.gltf");
    await page.getByLabel("Clip").selectOption("");
    await titleIs(page, "leg.gltf");
    await page.getByLabel("Scene").selectOption("wall.scene");
    await middleIs(page, GREEN);
    // A post effect is shown over a scene, whose sky is #80b0e8 before this one swaps red and blue.
    await page.getByLabel("Material").selectOption("post.material");
    await eventually(async () => await countColor(page, [0xe8, 0xb0, 0x80]) > 1000);
    await page.getByLabel("Material").selectOption(oddMaterial);
    await middleIs(page, BLUE);
}

withBrowser(site, async ({ open }) => {
    const page = await open("./", { viewport });
    await page.getByLabel("Material").waitFor();
    await chooseMeshAndMaterial(page);
    const link = page.url();
    await turnAndShowEdges(page);
    await chooseModelAndScene(page);
    assert.equal(await page.locator("img").count(), 0);
    await page.goto(link);
    await titleIs(page, "cube.mesh in red.material");
});
