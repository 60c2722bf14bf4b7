return require("salon.piano").keys():mesh()
