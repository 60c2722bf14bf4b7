-- A small modelling kit. A shape is a list of quads, which is never changed: each method gives a new shape.
local shapes = {}

---@alias Point number[] two or three numbers
---@class Corner
---@field position Point
---@field normal Point
---@field color? kiln.Color
---@class Shape
---@field [integer] Corner[]
local Shape = {}
Shape.__index = Shape

-- Faces that meet at a smaller cosine than this keep their edge.
local CREASE = math.cos(math.rad(42))

---@param v Point
---@return Point
local function unit(v)
    local length = math.max(math.sqrt(v[1] ^ 2 + v[2] ^ 2 + v[3] ^ 2), 1e-12)
    return { v[1] / length, v[2] / length, v[3] / length }
end

---@type fun(a: Point, b: Point): Point
local function minus(a, b)
    return { a[1] - b[1], a[2] - b[2], a[3] - b[3] }
end

---@type fun(a: Point, b: Point): number
local function dot(a, b)
    return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

---@type fun(a: Point, b: Point): Point
local function cross(a, b)
    return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

shapes.unit, shapes.minus, shapes.cross = unit, minus, cross

---Lists `make(t, i)` for i from 0 to `steps`, as t runs from 0 to 1.
---@generic T
---@param steps integer
---@param make fun(t: number, i: integer): T
---@return T[]
function shapes.series(steps, make)
    local list = {}
    for i = 0, steps do
        list[i + 1] = make(i / steps, i)
    end
    return list
end

---@param parts Shape[]
---@return Shape
function shapes.join(parts)
    local whole = setmetatable({}, Shape)
    for _, part in ipairs(parts) do
        table.move(part, 1, #part, #whole + 1, whole)
    end
    return whole
end

---The normal at a corner of `own`, weighted by area so that a bevel leaves the face beside it flat.
---@param own { area: Point, normal: Point }
---@param around table<integer, { area: Point, normal: Point }> up to four faces
---@return Point
local function corner_normal(own, around)
    local sum = { 0, 0, 0 }
    for index = 1, 4 do
        local face = around[index]
        if face and dot(face.normal, own.normal) > CREASE then
            sum = { sum[1] + face.area[1], sum[2] + face.area[2], sum[3] + face.area[3] }
        end
    end
    return unit(sum)
end

---A skin over rows of points. It faces you when each row runs to the right and the rows rise.
---@param rows Point[][]
---@return Shape
function shapes.loft(rows)
    local width, faces = #rows[1] - 1, { [0] = {}, [#rows] = {} }
    for j = 1, #rows - 1 do
        faces[j] = {}
        for i = 1, width do
            local area = cross(minus(rows[j + 1][i + 1], rows[j][i]), minus(rows[j + 1][i], rows[j][i + 1]))
            faces[j][i] = dot(area, area) > 1e-18 and { area = area, normal = unit(area) } or nil
        end
        local gap = minus(rows[j][1], rows[j][width + 1])
        if dot(gap, gap) < 1e-12 then
            faces[j][0], faces[j][width + 1] = faces[j][width], faces[j][1]
        end
    end
    local function corner(own, j, i)
        local around = { faces[j - 1][i - 1], faces[j - 1][i], faces[j][i - 1], faces[j][i] }
        return { position = rows[j][i], normal = corner_normal(own, around) }
    end
    local shape = setmetatable({}, Shape)
    for j = 1, #rows - 1 do
        for i = 1, width do
            local own = faces[j][i]
            shape[#shape + 1] = own
                and { corner(own, j, i), corner(own, j, i + 1), corner(own, j + 1, i + 1), corner(own, j + 1, i) }
        end
    end
    return shape
end

---@param change fun(position: Point, normal: Point, color?: kiln.Color): Point, Point, kiln.Color?
---@return Shape
function Shape:map(change)
    local shape = setmetatable({}, Shape)
    for index, quad in ipairs(self) do
        shape[index] = {}
        for k, corner in ipairs(quad) do
            local position, normal, color = change(corner.position, corner.normal, corner.color)
            shape[index][k] = { position = position, normal = normal, color = color }
        end
    end
    return shape
end

---@type fun(self: Shape, x: number, y: number, z: number): Shape
function Shape:move(x, y, z)
    return self:map(function(p, normal, color)
        return { p[1] + x, p[2] + y, p[3] + z }, normal, color
    end)
end

---@type fun(self: Shape, x: number, y: number, z: number): Shape
function Shape:scale(x, y, z)
    return self:map(function(p, n, color)
        return { p[1] * x, p[2] * y, p[3] * z }, unit({ n[1] / x, n[2] / y, n[3] / z }), color
    end)
end

---@type fun(self: Shape, axis: "x"|"y"|"z", degrees: number): Shape
function Shape:turn(axis, degrees)
    local a, b = table.unpack(({ x = { 2, 3 }, y = { 3, 1 }, z = { 1, 2 } })[axis])
    local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
    local function turned(v)
        local result = { v[1], v[2], v[3] }
        result[a], result[b] = cos * v[a] - sin * v[b], sin * v[a] + cos * v[b]
        return result
    end
    return self:map(function(position, normal, color)
        return turned(position), turned(normal), color
    end)
end

---Lays what was drawn upright on its back, so that Z becomes up.
---@return Shape
function Shape:lay()
    return self:turn("x", -90)
end

---@param color kiln.Color|fun(position: Point): kiln.Color
---@return Shape
function Shape:paint(color)
    return self:map(function(position, normal)
        return position, normal, type(color) == "function" and color(position) or color
    end)
end

---A copy at each of the places.
---@param places Point[]
---@return Shape
function Shape:at(places)
    local copies = {}
    for index, place in ipairs(places) do
        copies[index] = self:move(table.unpack(place))
    end
    return shapes.join(copies)
end

---Copies at even steps about the Y axis.
---@param count integer
---@return Shape
function Shape:around(count)
    return shapes.join(shapes.series(count - 1, function(_, i)
        return self:turn("y", 360 * i / count)
    end))
end

---What a .mesh file returns. Kiln welds the corners that are alike.
---@return kiln.Mesh
function Shape:mesh()
    local vertices, indices = {}, {}
    for _, quad in ipairs(self) do
        local first = #vertices
        table.move(quad, 1, 4, first + 1, vertices)
        table.move({ first, first + 1, first + 2, first, first + 2, first + 3 }, 1, 6, #indices + 1, indices)
    end
    return { vertices = vertices, indices = indices }
end

return shapes
