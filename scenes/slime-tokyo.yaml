tropism: 1
title: Slime mould and the cities round Tokyo
world:
  model: slime
  walls: slime/kanto.png
  edges: closed
  food: slime/kanto.csv
  food_weight: 0.05
  agents: 200
  inoculum: {center: [122, 160], radius: 12}
  growth: true
  sensor_angle: 45
  sensor_distance: 5
duration: 20s
stats: {every: 0.5s, window: 150s}
layout:
  columns: [2, 1, 1]
  panels:
    - {kind: dish, span: 1x2}
    - sensors
    - network
    - {kind: statistics, span: 2, show: [{statistic: connected, top: 40}, length_ratio]}
timeline:
  - {at: 0s, over: 4s, speed: 9}
  - {at: 17s, over: 3s, speed: 1}
