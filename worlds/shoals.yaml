title: Shoals
about: Three loose shoals stream after one another and never settle.
affinity:
  - [ 0.10, -0.68,  0.12]
  - [ 0.24,  0.10, -0.59]
  - [-0.65,  0.14,  0.08]
