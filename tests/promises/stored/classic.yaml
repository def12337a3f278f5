tropism: 1
world: {model: classic, box: 320x180, species: 2, initial: start.csv, affinity: [[0.3, -0.2], [0.1, 0.2]]}
duration: 1s
speed: 60 steps/s
size: 96x54
layout: dish
test: [1s]
timeline:
  - {at: 0.1s, add: {species: B, count: 40, center: [160, 90], radius: 50}}
  - {at: 0.2s, over: 0.3s, set: {viscosity: 0.5, gravity: 0.2}}
  - {at: 0.5s, over: 0.2s, stir: {path: [[60, 90], [260, 90]], radius: 40}}
  - {at: 0.8s, erase: {center: [160, 120], radius: 30}}
