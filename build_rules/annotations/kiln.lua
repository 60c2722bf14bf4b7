---@meta
-- Types for lua-language-server. Put `---@type kiln.Material`, or another of these, on the line before `return`.

---A path below CONTENT, without a trailing ".lua".
---@alias kiln.AssetName string

---Three numbers: x, y and z.
---@alias kiln.Vector number[]

---Linear numbers, or sRGB as "#rgb", "#rrggbb" or "#rrggbbaa".
---@alias kiln.Color number[]|string

---A number or a boolean, a list of them for a vector, or a hex colour. A matrix or an array is a list of its columns or
---elements, or one flat list.
---@alias kiln.Value number|boolean|string|(number|boolean|string|table)[]

---@alias kiln.Stage "vertex"|"fragment"

---@class (exact) kiln.Uniform
---@field name string As the shader declares it.
---@field value? kiln.Value
---@field values? kiln.Value Another spelling of `value`.
---@field shader? kiln.Stage Left out, it is every stage that declares the name.
---@field shaderType? kiln.Stage Another spelling of `shader`.

---A list keeps its order, and a map is stored sorted by name.
---@alias kiln.Uniforms kiln.Uniform[]|table<string, kiln.Value>

---True or false for a switch, and a name for a choice.
---@alias kiln.Picks table<string, boolean|string>

---@class (exact) kiln.Material
---@field effect? kiln.AssetName|"kiln/standard.effect" Needed unless a base gives it.
---@field base? kiln.AssetName A material to inherit from, which may be a model's: "models/fox.glb#Fur".
---@field options? kiln.Picks
---@field uniforms? kiln.Uniforms
---@field textures? table<string, kiln.AssetName|false> By the name of the sampler. False takes a base's away.
---@field primitive? "triangles"|"lines"|"points" Default "triangles"; "lines" is wireframe.
---@field nextPass? kiln.AssetName|false A material that each object is drawn with again. False takes a base's away.
---@field bake? kiln.MaterialBake

---What a bake takes for a surface, in place of the material's uniforms and maps.
---@class (exact) kiln.MaterialBake
---@field color? kiln.Color
---@field emission? kiln.Color

---@alias kiln.Comparison "lessEqual"|"less"|"equal"|"greaterEqual"|"greater"|"notEqual"|"always"|"never"
---@alias kiln.StencilOperation "keep"|"zero"|"replace"|"increment"|"decrement"|"invert"|"incrementWrap"|"decrementWrap"

---@class (exact) kiln.Stencil
---@field compare? kiln.Comparison How `reference` must compare with the stored value. Default "always".
---@field reference? integer From 0, the default, to 255.
---@field pass? kiln.StencilOperation Where the surface is drawn. Default "keep".
---@field fail? kiln.StencilOperation Where `compare` fails. Default "keep".
---@field depthFail? kiln.StencilOperation Where only the depth test fails. Default "keep".
---@field readMask? integer The bits that are compared. Default 255.
---@field writeMask? integer The bits that may change. Default 255.

---@class (exact) kiln.Sampler
---@field usage? "color"|"data"|"normal" An image that is bound here is stored for this use.
---@field default? "white"|"black"|"flat" What it reads if a material gives it no texture.
---@field option? string A switch that is on for each material that gives it a texture.

---@class (exact) kiln.State
---@field blend? "opaque"|"alpha"|"premultiplied"|"additive"|"multiply" Default "opaque".
---@field alphaTransparency? boolean True is another way to write `blend = "alpha"`.
---@field layer? integer From -128 to 127, drawn in rising order. Default 0.
---@field depthTesting? boolean Default true.
---@field depthCompare? kiln.Comparison Default "lessEqual".
---@field depthWriting? boolean Default true, but false for an effect that blends.
---@field depthBias? integer In the depth buffer's steps; negative is nearer.
---@field slopeBias? number Times the surface's slope; negative is nearer.
---@field faceCulling? boolean|"back"|"front"|"none" Default true, which skips back faces.
---@field frustumCulling? boolean Default true.
---@field castShadows? boolean Default true, but false for an effect that writes no colour.
---@field alphaToCoverage? boolean Default false.
---@field colorWriting? boolean Default true.
---@field stencil? kiln.Stencil|false False takes a base's away.

---@class (exact) kiln.Override: kiln.State
---@field when kiln.Picks The variants that it applies to.

---@class (exact) kiln.Effect: kiln.State
---@field base? kiln.AssetName|"kiln/standard.effect" An effect to inherit from.
---@field surface? string The path of a GLSL file that defines hooks for the shaders.
---@field vertex? string A GLSL file's path below CONTENT. Default: the standard vertex shader.
---@field fragment? string A GLSL file's path below CONTENT. Needed unless a base gives it.
---@field uniforms? kiln.Uniforms Defaults for this effect's materials.
---@field textures? table<string, kiln.Sampler> By the name of the sampler.
---@field perObject? string[] The uniforms that each object may set.
---@field options? table<string, boolean|string|string[]> A default, or a list of choices with the default first.
---@field switches? table<string, string> By the name of a uniform, the switch that a value for it turns on.
---@field overrides? kiln.Override[] State that follows from options.

---@class kiln.Vertex
---@field position number[]
---@field normal? number[]
---@field uv? number[] The origin is at the bottom left.
---@field color? kiln.Color

---One list for each vertex, or all the numbers in one list.
---@alias kiln.Attribute number[][]|number[]

---@class kiln.VertexArrays
---@field positions? kiln.Attribute
---@field normals? kiln.Attribute
---@field uvs? kiln.Attribute
---@field colors? kiln.Attribute

---Give one of `shape`, `model`, `vertices` and `positions`.
---@class kiln.MeshOptions
---@field colorRange? integer The number that means full colour, such as 255.
---@field clockwise? boolean Front faces are wound clockwise.
---@field flipV? boolean The UV origin is at the top left.
---@field scale? number|kiln.Vector
---@field up? "x"|"y"|"z" The axis that is up in the source.
---@field colorSpace? "linear"|"srgb" Of vertex colours. Default: linear, but for bytes in an OBJ or a PLY.
---@field lod? boolean Adds levels of detail.
---@field compact? boolean Stores 16-bit positions, UVs and colours, and two-byte normals.
---@field tangents? boolean Makes tangents from the UVs, for a normal map.

---@class kiln.Mesh: kiln.VertexArrays, kiln.MeshOptions
---@field shape? "plane"|"cube"|"sphere"|"torus"|"pyramid"|"cylinder"
---@field size? number|number[] A shape's extent.
---@field segments? integer A shape's tessellation.
---@field rings? integer A shape's tessellation in its other direction.
---@field thickness? number Of a torus.
---@field model? string A model file's path.
---@field hide? string[] With `model`, the nodes whose parts are left out.
---@field vertices? kiln.Vertex[]|kiln.Attribute|kiln.VertexArrays
---@field indices? integer[]|integer[][] Flat or in threes.
---@field indexBase? 0|1 The index of the first vertex. Default 0.

---@class (exact) kiln.Model: kiln.MeshOptions
---@field model string A model file's path.
---@field clips? table<integer|string, string> Files to take all the clips from, or the only one under a name.
---@field hide? string[] Nodes whose parts and lights are not drawn, with those of their descendants.
---@field materials? table<string, string> For a material's name in the file, the material that replaces it.
---@field lightScale? number Multiplies the lights in the file. Default 1.
---@field variant? string One of the file's material variants, which is then the only one.
---@field effect? kiln.AssetName The effect of the imported materials. Its `base` should be "kiln/standard.effect".
---@field base? kiln.AssetName A material that the imported ones inherit from, with its effect and its own values.

---@alias kiln.Wrap "repeat"|"clamp"|"mirror"

---@alias kiln.Filter "linear"|"nearest"

---@class (exact) kiln.TextureOptions
---@field usage? "color"|"data"|"normal" Colour is sRGB; data and normals are linear. Default: what the sampler wants.
---@field wrap? kiln.Wrap|kiln.Wrap[] One for both axes, or one for each.
---@field filter? kiln.Filter|{ mag?: kiln.Filter, min?: kiln.Filter, mip?: kiln.Filter } For all, or for each.
---@field anisotropy? integer From 1 to 16. Default: 8 with mipmaps and linear filters.
---@field compression? "auto"|"none"|"bc1"|"bc3"|"bc4"|"bc5"|"bc6h"|"bc7"
---@field mipmaps? boolean
---@field maxSize? integer The longest side. A larger image is scaled down.
---@field alpha? "kept"|"blended"|"ignored" "blended" bleeds colour into clear texels; "ignored" makes them opaque.
---@field alphaCutoff? number Where the shader discards. Every mipmap then covers as much as the image does.
---@field normalVariance? boolean Stores in alpha the roughness that mipmaps of normals lose.

---@class (exact) kiln.TextureChannel
---@field image string The path of an image or of a 2D .texture.
---@field channel? "r"|"g"|"b"|"a"|"grey"|"opacity" Default "grey". "opacity" is alpha, or grey for an opaque image.
---@field scale? number Multiplies the channel. Default 1.
---@field bias? number Is added after `scale`. Default 0.
---@field transform? number[] Six numbers in three columns, from this texture's UVs to the image's.
---@field wrap? kiln.Wrap|kiln.Wrap[] How the image continues past its edges.

---@class (exact) kiln.Texture: kiln.TextureOptions
---@field channels? (number|string|kiln.TextureChannel)[] Red, green, blue and alpha, in place of `image`.
---@field convert? "none"|"heightToNormal" "heightToNormal" makes normals from one channel of heights, in texels.
---@field image? string An image's or a .cube file's path. Required unless another key gives the texels.
---@field layers? string[] The images or 2D .texture files of an array, for a sampler2DArray.
---@field slices? string[] The images of a 3D texture, for a sampler3D.
---@field cube? boolean Makes a cube of an equirectangular `image`.
---@field faces? string[] A cube's six images: +X, -X, +Y, -Y, +Z, -Z.

---@class (exact) kiln.Gradient
---@field zenith kiln.Color
---@field horizon? kiln.Color Default: the zenith.
---@field ground? kiln.Color Default: the horizon.

---@class (exact) kiln.EnvironmentFile
---@field image? string An equirectangular image's path.
---@field gradient? kiln.Gradient In place of an image.
---@field size? integer Of the reflections' cube: a power of two from 32 to 1024.
---@field skySize? integer Of the sky's cube: a power of two from 32 to 4096.
---@field compression? "none"|"bc6h" Of a sky whose size is not that of the reflections.

---@alias kiln.CharacterSet "ascii"|"latin"|"greek"|"cyrillic"|"all"

---@class (exact) kiln.Font
---@field font string A TTF, OTF, TTC or OTC file's path.
---@field face? integer Which face of a collection, from 1.
---@field characters? string Every character in this text.
---@field sets? kiln.CharacterSet|(kiln.CharacterSet|integer[])[] Sets and { first, last } ranges. Default "latin".
---@field resolution? integer Texels to an em, from 16 to 256. Default 48.

---@class (exact) kiln.Camera
---@field name? string Starts from this camera of the level, in place of its first.
---@field position? kiln.Vector Default { 0, 2, 10 }.
---@field target? kiln.Vector Default { 0, 0, 0 }.
---@field fov? number Vertical, in degrees. Default 45.
---@field height? number In place of fov: the camera is orthographic, and sees this much from bottom to top.
---@field up? kiln.Vector Default { 0, 1, 0 }.
---@field near? number Default 0.1. An orthographic camera may have 0 or less.
---@field far? number Default 1000. It may be math.huge.

---@class (exact) kiln.Light
---@field baked? boolean False leaves the sun out of the scene's bake.
---@field direction? kiln.Vector Towards the sun.
---@field color? kiln.Color
---@field ambient? kiln.Color From all sides, where there is no environment.
---@field shadows? boolean
---@field shadowDistance? number From the camera, at which shadows end. Default 100, or more for a distant target.
---@field shadowSize? integer Texels across each cascade, from 64 to 4096. Default 2048.

---At distance d it gives color * intensity / d^2.
---@class (exact) kiln.Lamp
---@field name? string For the game. The name of one of the level's lights changes that light.
---@field type? "point"|"spot"
---@field baked? boolean False leaves it out of the scene's bake.
---@field position? kiln.Vector
---@field color? kiln.Color Default white.
---@field intensity? number Default 1.
---@field range? number Where it has faded to nothing.
---@field direction? kiln.Vector That a spot shines in. Default down.
---@field innerAngle? number Degrees from a spot's axis to where it starts to fade. Default 0.
---@field outerAngle? number Degrees from a spot's axis to where it is gone, at most 90. Default 45.
---@field shadows? boolean

---@class (exact) kiln.ReflectionProbe
---@field position kiln.Vector
---@field size? kiln.Vector Of the box that its reflections are projected onto. Measured by default.

---@class (exact) kiln.Bake
---@field backFaces? boolean False keeps a level's single-sided surfaces invisible from behind.
---@field texelsPerUnit? number Default 8, or more for a small level.
---@field quality? "full"|"draft" Default "full".
---@field reflectionProbes? kiln.ReflectionProbe[] In place of those that Kiln would place.

---@class (exact) kiln.Environment
---@field image? kiln.AssetName An equirectangular image, or an .environment file.
---@field gradient? kiln.Gradient In place of an image.
---@field size? integer Of a face of the filtered cube.
---@field intensity? number Default 1.
---@field rotation? number Degrees about Y.
---@field sky? boolean False keeps its light, and shows the background.

---@class (exact) kiln.Fog
---@field color? kiln.Color Default the background.
---@field density? number Default 0.02.
---@field start? number The distance at which it begins. Default 0.

---@class (exact) kiln.Object
---@field mesh? kiln.AssetName Needs a material.
---@field model? kiln.AssetName A model file or a .model, in place of a mesh.
---@field material? kiln.AssetName With a model, it replaces all the model's own.
---@field name? string
---@field position? kiln.Vector
---@field rotation? number[] Degrees, applied about Z, then X, then Y; or a quaternion { x, y, z, w }.
---@field scale? number|kiln.Vector
---@field uniforms? table<string, kiln.Value> Its own values for those in its effect's `perObject`.
---@field children? kiln.Object[] Placed within this one.
---@field static? boolean It will never move. Default its parent's.
---@field hidden? boolean
---@field shadows? boolean|"only" Whether it casts; "only" casts without being seen. Default its parent's, or true.
---@field views? integer[] The groups of views that see it, from 1 to 16. Default its parent's, or all.
---@field tags? string[] For the game.
---@field properties? table<string, number|string|boolean|number[]> For the game.
---@field clip? string|integer One of the model's, by name or by number from 1.
---@field time? number Seconds into the clip.
---@field speed? number Of the clip. Default 1.
---@field loop? boolean False holds the clip's last pose.
---@field lights? boolean False turns off the lights in the model's file.
---@field lightShadows? boolean Whether the lights in the model's file cast shadows.
---@field hide? string[] Nodes of the model that are not drawn.

---@class (exact) kiln.Scene
---@field level? kiln.AssetName A model file or a .model, whose nodes, lights and camera become the scene's.
---@field lightScale? number Multiplies the level's lights. Default 1.
---@field bake? boolean|kiln.Bake Bakes a lightmap, light probes and reflection probes.
---@field camera? kiln.Camera
---@field background? kiln.Color
---@field light? kiln.Light
---@field lights? kiln.Lamp[]
---@field environment? kiln.Environment
---@field fog? kiln.Fog
---@field exposure? number Default 1.
---@field toneMapping? "none"|"neutral"|"filmic"
---@field occlusionCulling? boolean Leaves out the objects and lights that static objects hide.
---@field bloom? number How much of the light above 1 spreads; 0.2 is a soft glow.
---@field ambientOcclusion? boolean Nearby surfaces dim indirect light, in screen space.
---@field ambientOcclusionRadius? number How far away those surfaces can be. The default is 1.
---@field colorGrading? kiln.AssetName A .cube file, applied after tone mapping.
---@field clipPlane? number[] { a, b, c, d }: only what has a * x + b * y + c * z + d >= 0 is drawn.
---@field transparency? "sorted"|"perPixel"
---@field post? kiln.AssetName[] Materials, each drawn over the whole picture in turn.
---@field player? string The name of the object that the keys move.
---@field objects? kiln.Object[]

---@alias kiln.Kind "material"|"effect"|"mesh"|"modelOptions"|"texture"|"scene"|"model"|"image"|"environment"
---| "font"
---| "typeface"

---CONTENT/kiln.lua.
---@class (exact) kiln.Rules
---@field kinds? table<string, kiln.Kind> By extension, with its dot.
---@field textures? table<string, kiln.TextureOptions> By pattern: defaults for images and .texture files.
---@field platforms? ("gl"|"d3d11"|"web")[] What `--platform all` builds; the first two by default.
---@field ship? string|string[] Patterns for what the game loads by name. A pack holds all that they reach.
---@field aliases? table<string, table<string, string|string[]>> By kind of table, then by key: its other spellings.
