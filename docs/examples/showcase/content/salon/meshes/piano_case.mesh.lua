return require("salon.piano").case():mesh()
