title: Membranes
about: Walls of C close round nuclei of A and B, like a tissue.
affinity:
  - [ 0.09, -0.97, -0.37]
  - [-0.05,  0.25, -0.65]
  - [-0.56, -0.39, -0.13]
