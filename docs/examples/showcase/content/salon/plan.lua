-- The measures, in metres, and the colours that the room's pieces share.
return {
    half = 3.45, -- from the middle of the floor to each wall
    height = 4,
    wall = 0.24, -- its thickness
    bay = 2.3, -- from one window to the next
    window = { radius = 0.72, sill = 0.12, spring = 2.62 },
    rose = { 0.7, -0.6 }, -- where the chandelier hangs, in X and Z

    ivory = "#ece4d4",
    sage = "#b3c0c0",
    teal = "#0f5560",
    rust = "#a8431c",
    ochre = "#d49a3a",
    ink = "#18262e",
}
