-- The ways in which a joiner, a turner and an upholsterer make things, each as a loft.
local shapes = require("salon.shapes")
local loft, series = shapes.loft, shapes.series
local workshop = { join = shapes.join, loft = loft, series = series }

---Rounds a line of points by cutting its corners twice (Chaikin, 1974). Its ends stay where they are.
---@param points Point[]
---@param passes? integer
---@return Point[]
function workshop.smooth(points, passes)
    local function between(a, b, t)
        return series(#a - 1, function(_, k)
            return a[k + 1] + (b[k + 1] - a[k + 1]) * t
        end)
    end
    for _ = 1, passes or 2 do
        local finer = { points[1] }
        for i = 2, #points - 1 do
            finer[#finer + 1] = between(points[i], points[i - 1], 0.25)
            finer[#finer + 1] = between(points[i], points[i + 1], 0.25)
        end
        finer[#finer + 1] = points[#points]
        points = finer
    end
    return points
end

---Lines of points, one after another.
---@param ... Point[]
---@return Point[]
function workshop.path(...)
    local whole = {}
    for _, part in ipairs({ ... }) do
        table.move(part, 1, #part, #whole + 1, whole)
    end
    return whole
end

---@type fun(x: number, y: number, radius: number, from: number, to: number, steps: integer): Point[]
function workshop.arc(x, y, radius, from, to, steps)
    return series(steps, function(t)
        local angle = math.rad(from + (to - from) * t)
        return { x + radius * math.cos(angle), y + radius * math.sin(angle) }
    end)
end

---A closed, counter-clockwise outline about the origin.
---@type fun(width: number, height: number): Point[]
function workshop.rectangle(width, height)
    local x, y = width / 2, height / 2
    return { { x, -y }, { x, y }, { -x, y }, { -x, -y }, { x, -y } }
end

---Spins a profile of { radius, height }, given from the bottom up, about Y.
---@type fun(profile: Point[], segments?: integer): Shape
function workshop.lathe(profile, segments)
    return loft(series(#profile - 1, function(_, j)
        local radius, height = table.unpack(profile[j + 1])
        return series(segments or 24, function(t)
            return { radius * math.sin(2 * math.pi * t), height, radius * math.cos(2 * math.pi * t) }
        end)
    end))
end

---@type fun(radius: number, segments?: integer): Shape
function workshop.ball(radius, segments)
    return workshop.lathe(workshop.arc(0, 0, radius, -90, 90, (segments or 20) // 2), segments or 20)
end

---A ring about Y, of round wire.
---@type fun(radius: number, wire: number, segments?: integer): Shape
function workshop.ring(radius, wire, segments)
    return workshop.lathe(workshop.arc(radius, 0, wire, -180, 180, 9), segments or 40)
end

---For each point of an outline, the mitred step that moves its edges one unit to their right.
---@param outline Point[]
---@return Point[]
local function mitres(outline)
    local last = #outline
    local closed = math.abs(outline[1][1] - outline[last][1]) + math.abs(outline[1][2] - outline[last][2]) < 1e-9
    local function right_of(edge)
        edge = closed and (edge - 1) % (last - 1) + 1 or math.max(1, math.min(edge, last - 1))
        return shapes.unit({ outline[edge + 1][2] - outline[edge][2], outline[edge][1] - outline[edge + 1][1], 0 })
    end
    return series(last - 1, function(_, i)
        local a, b = right_of(i), right_of(i + 1)
        local spread = 1 + a[1] * b[1] + a[2] * b[2]
        return { (a[1] + b[1]) / spread, (a[2] + b[2]) / spread }
    end)
end

---@type fun(outline: Point[], profile: Point[]): Point[][]
local function swept_rows(outline, profile)
    local steps = mitres(outline)
    return series(#profile - 1, function(_, j)
        local out, z = table.unpack(profile[j + 1])
        return series(#outline - 1, function(_, i)
            return { outline[i + 1][1] + steps[i + 1][1] * out, outline[i + 1][2] + steps[i + 1][2] * out, z }
        end)
    end)
end

---Runs a moulding along an outline in XY. The profile is of { offset to the outline's right, z }.
---@type fun(outline: Point[], profile: Point[]): Shape
function workshop.sweep(outline, profile)
    return loft(swept_rows(outline, profile))
end

---A board from z = 0 to `thickness`, with rounded edges. All of its outline must be in sight of the origin.
---@type fun(outline: Point[], thickness: number, bevel?: number): Shape
function workshop.board(outline, thickness, bevel)
    local edge = bevel and workshop.path(workshop.arc(-bevel, bevel, bevel, -90, 0, 3),
        workshop.arc(-bevel, thickness - bevel, bevel, 0, 90, 3))
    local rows = swept_rows(outline, edge or { { 0, 0 }, { 0, thickness } })
    local function hub(z)
        return series(#outline - 1, function()
            return { 0, 0, z }
        end)
    end
    return shapes.join({ loft({ hub(0), rows[1] }), loft(rows), loft({ rows[#rows], hub(thickness) }) })
end

---A box that stands on the origin.
---@type fun(width: number, height: number, depth: number, bevel?: number): Shape
function workshop.box(width, height, depth, bevel)
    local outline = workshop.rectangle(width, depth)
    if bevel then
        local x, y, radius, arc = width / 2 - 1.5 * bevel, depth / 2 - 1.5 * bevel, 1.5 * bevel, workshop.arc
        outline = workshop.path(arc(x, y, radius, 0, 90, 3), arc(-x, y, radius, 90, 180, 3),
            arc(-x, -y, radius, 180, 270, 3), arc(x, -y, radius, 270, 360, 3), { { width / 2, y } })
    end
    return workshop.board(outline, height, bevel):lay()
end

---A rod that is bent along a path. Its radius may be a function of the share of the path behind it.
---@type fun(path: Point[], radius: number|(fun(t: number): number), segments?: integer): Shape
function workshop.tube(path, radius, segments)
    local up = { 0.36, 0.48, 0.8 }
    return loft(series(#path - 1, function(t, j)
        local centre = path[j + 1]
        local along = shapes.unit(shapes.minus(path[j + 2] or centre, path[j] or centre))
        local side = shapes.unit(shapes.cross(up, along))
        up = shapes.cross(along, side)
        local size = type(radius) == "function" and radius(t) or radius
        return series(segments or 9, function(turn)
            local cos, sin = size * math.cos(2 * math.pi * turn), size * math.sin(2 * math.pi * turn)
            return series(2, function(_, k)
                return centre[k + 1] + side[k + 1] * cos + up[k + 1] * sin
            end)
        end)
    end))
end

---A stuffed shape about the origin. `plan` and `side` run from 0, which is square, to 1, which is round.
---@type fun(width: number, height: number, depth: number, plan: number, side: number, segments?: integer): Shape
function workshop.cushion(width, height, depth, plan, side, segments)
    local function squared(angle, roundness)
        local cos, sin = math.cos(angle), math.sin(angle)
        local reach = (math.abs(cos) ^ (2 / roundness) + math.abs(sin) ^ (2 / roundness)) ^ (-roundness / 2)
        return cos * reach, sin * reach
    end
    segments = segments or 40
    return loft(series(16, function(v)
        local radius, y = squared((v - 0.5) * math.pi, side)
        return series(segments, function(u)
            local z, x = squared(2 * math.pi * u, plan)
            return { x * radius * width / 2, y * height / 2, z * radius * depth / 2 }
        end)
    end))
end

---Cloth that hangs in folds from x = 0 to `width(v)`, where v runs from 0 at the hem to 1 at the top.
---@type fun(height: number, folds: integer, width: fun(v: number): number): Shape
function workshop.drape(height, folds, width)
    return loft(series(24, function(v)
        return series(folds * 14, function(u)
            -- Folds are even where they are hung, and wander on the way down.
            local phase = 2 * math.pi * folds * u + (1 - v) * (1.2 * math.sin(7 * u + 2 * v) + 0.4 * math.sin(17 * u))
            local depth = (0.028 + 0.014 * (1 - v)) * math.sqrt(width(v) / width(1))
            return { u * width(v), v * height, depth * math.sin(phase) }
        end)
    end))
end

return workshop
