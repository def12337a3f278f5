title: Cells
about: Cores of C in coats of A drift through a thin haze of B.
affinity:
  - [-0.15,  0.69,  0.58,  0.68]
  - [-0.64, -0.53, -0.40, -0.97]
  - [ 0.61,  0.03,  0.46,  0.50]
  - [-0.36, -0.51, -0.38,  0.60]
