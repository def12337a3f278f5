title: Lattice
about: Knots of all four species space themselves out into a crystal.
affinity:
  - [-0.62, -1.00, -0.45, -0.72]
  - [-0.79, -0.73, -1.00, -0.54]
  - [-0.59, -0.74, -0.83, -1.00]
  - [-1.00, -0.61, -0.91, -0.85]
