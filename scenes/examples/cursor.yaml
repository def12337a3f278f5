# A hand stirs the dish, erases a patch and drops new particles in.
world: hunters
start: 5s
duration: 10s
timeline:
  - {at: 1s, over: 3s, stir: {path: [[0.2, 0.6], [0.5, 0.4], [0.8, 0.6]], radius: 0.08, cursor: true}}
  - {at: 5s, erase: {center: [0.3, 0.3], radius: 0.12, cursor: true}}
  - {at: 7s, add: {species: E, count: 300, center: [0.3, 0.3], radius: 0.08, cursor: true}}
