tropism: 1
world: {model: slime, grid: 64x48, food: [[12, 12], [50, 36]]}
duration: 1s
speed: 80 steps/s
size: 96x54
layout: dish
test: [1s]
timeline:
  - {at: 0.1s, food: {center: [32, 24], radius: 3}}
  - {at: 0.2s, over: 0.3s, set: {sensor_angle: 45, decay: 0.2}}
  - {at: 0.5s, scent: {center: [20, 30], radius: 4, amount: -500}}
  - {at: 0.6s, remove_food: [12, 12]}
  - {at: 0.7s, add: {count: 30, center: [40, 12], radius: 6}}
  - {at: 0.8s, erase: {center: [32, 24], radius: 8}}
