tropism: 1
world: {model: eden, grid: 64x64, founders: [{genome: grazer, count: 6}]}
duration: 1s
speed: 300 steps/s
size: 96x54
layout: dish
test: [1s]
timeline:
  - {at: 0.1s, place: {center: [32, 32], genome: wriggler}}
  - {at: 0.2s, atoms: {kind: rock, center: [16, 16], radius: 6, cover: 0.5}}
  - {at: 0.3s, over: 0.3s, set: {climate: 3, mutation: 10}}
  - {at: 0.8s, erase: {center: [48, 48], radius: 10}}
