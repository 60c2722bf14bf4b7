local plan = require("salon.plan")
local width = 2 * (plan.half + plan.wall)

---@type kiln.Mesh
return { shape = "plane", size = width, up = "z" }
