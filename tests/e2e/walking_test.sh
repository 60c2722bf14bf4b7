# shellcheck shell=bash
# The keys walk the showcase's character, which is drawn here in flat colours.
# shellcheck source=engine_lib.sh
. "$ROOT/tests/e2e/engine_lib.sh"

SHOWCASE=$ROOT/docs/examples/showcase
BODY=(255 255 255)
BRASS=(0 0 255)
FACE=(255 0 0)

# start_walker BACK_END [OBJECTS]: a metre is 50 pixels, and the character faces the camera from the pixel (100, 125).
start_walker() {
    flat_content
    rm -r content/{effects,materials,scenes}
    cp "$SHOWCASE/content/salon/models/stoker.glb" content
    write content/stoker.model 'return { model = "stoker.glb", materials = { Glaze = "white.material",
        Iron = "white.material", Brass = "blue.material", Fire = "red.material" } }'
    write content/scenes/main.scene.lua "return { background = { 0, 0, 0 }, player = 'stoker',
        camera = { position = { 0, 0.5, 9 }, target = { 0, 0.5, 0 }, height = 4 },
        objects = { { name = 'stoker', model = 'stoker.model', clip = 'Idle',
            properties = { walkClip = 'Walk', walkSpeed = 1, walkArea = { -1, -1, 1.5, 1 } } }, ${2:-} } }"
    kiln build --platform "$1"
    start_app "$1" game build/data --size 200x200 >stdout
    eventually locate "${FACE[@]}"
}

# Whether the boots and shoulders, seen from the side, span this many pixels.
brass_spans() {
    located "${BRASS[@]}" "RIGHT - LEFT $1"
}

test_a_key_walks_the_character_along_the_ground() { # on gl d3d11
    start_walker "$1"
    tap_until d located "${BODY[@]}" 'X > 125 && Y > 85 && Y < 100'
    tap_until a located "${BODY[@]}" 'X < 90 && Y > 85 && Y < 100'
}

test_the_character_faces_the_way_that_it_walks() {
    start_walker gl
    xdotool keydown w
    eventually eval "! locate ${FACE[*]} && locate ${BODY[*]}"
    xdotool keyup w keydown s
    eventually located "${FACE[@]}" 'COUNT > 4'
}

test_the_character_strides_while_a_key_is_held_and_then_stands() {
    start_walker gl
    xdotool keydown d
    eventually located "${BODY[@]}" 'X > 170'
    eventually brass_spans '> 21'
    eventually brass_spans '< 17'
    eventually brass_spans '> 21'
    xdotool keyup d
    eventually brass_spans '< 17'
    for _ in 1 2 3 4 5 6; do brass_spans '< 19' || fail "it still strides, from $LEFT to $RIGHT"; done
}

test_the_character_stops_at_a_solid_object_and_at_the_edge_of_its_area() {
    start_walker gl '{ mesh = "meshes/cube.mesh", material = "green.material", position = { 1.5, 0, 0 }, tags = { "solid" } }'
    # The cube's side is at 1, and the character is half a metre wide.
    xdotool keydown d
    eventually located "${BODY[@]}" 'X > 134'
    sleep 0.5
    located "${BODY[@]}" 'X < 141' || fail "it walked on to $X"
    xdotool keyup d keydown a
    eventually located "${BODY[@]}" 'X < 53'
    sleep 0.5
    located "${BODY[@]}" 'X > 46' || fail "it walked on to $X"
}
