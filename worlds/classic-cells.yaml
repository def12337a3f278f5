about: Knots of C gather a ring of B, which holds a membrane of A at arm's length.
model: classic
box: 900x900
particles: [1800, 900, 300]
update: by-rule
edges: stop
wall: 30
viscosity: 0.6
affinity:
  - [-0.07,  0.07, -0.31]
  - [-0.03, -0.10,  0.10]
  - [ 0.03,  0.04,  0.15]
radius:
  - [15, 90, 65]
  - [40, 30, 75]
  - [95, 75, 40]
