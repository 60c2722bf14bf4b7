// The scenes of web_bench.sh in three.js, written as its own examples are.
import { AnimationMixer, EquirectangularReflectionMapping, NeutralToneMapping, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { HDRLoader } from "three/addons/loaders/HDRLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

const isCrowd = new URLSearchParams(location.search).get("scene") === "crowd.scene";
const downloads = Promise.all([new GLTFLoader().loadAsync("tentacle.gltf"), new HDRLoader().loadAsync("sky.hdr")]);
const renderer = new WebGLRenderer({ canvas: document.getElementById("canvas"), antialias: true });
renderer.setSize(innerWidth, innerHeight);
renderer.toneMapping = NeutralToneMapping;
const camera = new PerspectiveCamera(45, innerWidth / innerHeight, 0.1, 100);
camera.position.z = isCrowd ? 32 : 1.6;

const [model, sky] = await downloads;
const scene = new Scene();
sky.mapping = EquirectangularReflectionMapping;
scene.background = scene.environment = sky;
// Kiln has the middle of the image towards -Z, and three.js towards +X.
scene.backgroundRotation.y = scene.environmentRotation.y = Math.PI / 2;
const mixers = Array.from({ length: isCrowd ? 1000 : 1 }, (_, index) => {
    const character = clone(model.scene);
    character.position.set(isCrowd ? index % 40 - 19.5 : 0, isCrowd ? Math.floor(index / 40) - 12.5 : -0.5, 0);
    scene.add(character);
    const mixer = new AnimationMixer(character);
    mixer.clipAction(model.animations[0]).play();
    return mixer.setTime(index * 0.618);
});

let last = performance.now();
function frame() {
    const now = performance.now();
    mixers.forEach(mixer => mixer.update((now - last) / 1000));
    last = now;
    renderer.render(scene, camera);
}
frame();
document.documentElement.dataset.state = "running";
renderer.setAnimationLoop(frame);
