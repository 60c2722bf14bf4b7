---@type kiln.Material
return { base = "salon/models/stoker.glb#Fire", uniforms = { g_Emissive = { 3.4, 1.1, 0.16 } } }
