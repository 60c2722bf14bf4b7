return require("salon.piano").seat():mesh()
