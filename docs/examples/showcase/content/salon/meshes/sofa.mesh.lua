return require("salon.seating").upholstery(2.1):mesh()
