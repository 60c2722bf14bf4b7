-- Which files are assets, and the other spellings of their keys. This file is compiled into `kiln`, and a project's
-- CONTENT/kiln.lua adds to it in the same form. Keep it a plain literal, since every run reads it.
---@type kiln.Rules
return {
    platforms = { "gl", "d3d11" },

    -- A "model", an "image" and a "typeface" are files from other programs. The other kinds are Lua, and may
    -- end in a further ".lua".
    kinds = {
        [".material"] = "material",
        [".effect"] = "effect",
        [".mesh"] = "mesh",
        [".model"] = "modelOptions",
        [".texture"] = "texture",
        [".scene"] = "scene",

        [".obj"] = "model",
        [".gltf"] = "model",
        [".glb"] = "model",
        [".fbx"] = "model",
        [".dae"] = "model",
        [".ply"] = "model",
        [".stl"] = "model",

        [".png"] = "image",
        [".jpg"] = "image",
        [".jpeg"] = "image",
        [".tga"] = "image",
        [".webp"] = "image",
        [".bmp"] = "image",
        [".gif"] = "image",
        [".cube"] = "image",
        [".hdr"] = "image",
        [".exr"] = "image",
        [".environment"] = "environment",

        [".font"] = "font",
        [".ttf"] = "typeface",
        [".otf"] = "typeface",
        [".ttc"] = "typeface",
        [".otc"] = "typeface",
    },

    -- For each kind of table, a key and its other spellings. Case and underscores never matter, so they need no entry.
    aliases = {
        material = {},
        uniform = {
            value = { "values" },
            shader = { "shaderType" },
        },
        effect = {},
        sampler = {},
        texture = {},
        scene = {},
        camera = {},
        light = {
            color = { "colour" },
        },
        fog = {
            color = { "colour" },
        },
        object = {},

        -- A mesh, its parallel arrays and its vertices.
        mesh = {
            vertices = {
                "vertex", "verts", "vertexes", "vertexs", "vertice", "verticies", "vertexArray", "vertexData",
                "vertexList", "vertexBuffer", "vertexTable", "vertexInfo", "verticesArray", "verticesData",
                "verticesList",
            },
            indices = {
                "index", "indexes", "indexs", "indicies", "indice", "indexArray", "indexData", "indexList",
                "indexBuffer", "indexTable", "indexInfo", "indicesArray", "indicesData", "indicesList", "triangles",
                "triangle", "tris", "triangleList", "triangleData", "triangleArray", "triangleIndex", "triangleIndexes",
                "triangleIndices", "vertexIndices", "faces", "faceIndices", "polygons", "elements",
            },
            position = {
                "positions", "pos", "p", "xyz", "point", "points", "coord", "coords", "coordinate", "coordinates",
                "location", "vertexPosition", "vertexPositions", "positionData", "positionArray",
            },
            normal = {
                "normals", "norm", "norms", "nor", "nrm", "n", "vertexNormal", "vertexNormals", "normalData",
                "normalArray",
            },
            uv = {
                "uvs", "uv0", "st", "tex", "texture", "textures", "texCoord", "texCoords", "texCoord0", "texCord",
                "texCords", "texCoordinate", "texCoordinates", "textureCoord", "textureCoords", "textureCord",
                "textureCords", "textureCoordinate", "textureCoordinates", "textureUV", "texUV", "uvCoord", "uvCoords",
                "uvCoordinates", "uvData", "uvArray",
            },
            color = {
                "colors", "colour", "colours", "col", "color0", "rgb", "rgba", "vertexColor", "vertexColors",
                "vertexColour", "vertexColours", "colorData", "colorArray",
            },
            x = { "px", "posX", "positionX" },
            y = { "py", "posY", "positionY" },
            z = { "pz", "posZ", "positionZ" },
            nx = { "normalX" },
            ny = { "normalY" },
            nz = { "normalZ" },
            u = { "tu", "texU" },
            v = { "tv", "texV" },
            r = { "red" },
            g = { "green" },
            b = { "blue" },
            a = { "alpha" },
            colorRange = { "colourRange" },
            colorSpace = { "colourSpace" },
            up = { "upAxis" },
        },
        -- Attributes and triangles whose parts are named. Positions have x, y, z and w.
        normal = { nx = { "x" }, ny = { "y" }, nz = { "z" } },
        uv = { u = { "x", "s" }, v = { "y", "t" } },
        color = { r = { "red" }, g = { "green" }, b = { "blue" }, a = { "alpha" } },
        triangle = { a = { "x", "i", "first" }, b = { "y", "j", "second" }, c = { "z", "k", "third" } },
    },
}
