-- The engine has these effects on every platform.
return { platforms = { "gl", "d3d11", "web" } }
