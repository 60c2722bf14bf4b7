---@type kiln.Model
return { model = "salon/models/stoker.glb", materials = { Fire = "salon/materials/fire.material" } }
