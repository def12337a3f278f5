about: Hunar Ahmad's tutorial world, where a swarm of A chases one darting body of B and C.
model: classic
box: 500x500
particles: [200, 200, 200] # his yellow, red and green
update: by-rule
viscosity: 0.5
edges: turn
rules:
  - [C, C, 0.32]
  - [C, B, 0.17]
  - [C, A, -0.34]
  - [B, B, 0.1]
  - [B, C, 0.34]
  - [A, A, -0.15]
  - [A, C, 0.2]
