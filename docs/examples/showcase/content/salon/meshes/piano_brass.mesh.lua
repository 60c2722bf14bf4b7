return require("salon.piano").brass():mesh()
