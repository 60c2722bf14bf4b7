return require("salon.seating").upholstery(0.86):mesh()
