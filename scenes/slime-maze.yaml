tropism: 1
title: Slime mould in a maze
world:
  model: slime
  walls: slime/maze.png
  edges: closed
  agents: 40%
  sensor_angle: 90
  turn_angle: 90
  sensor_distance: 10
  growth: {divide_up_to: 6, die_above: 20}
  food: [[22, 22], [182, 182]]
  food_weight: 0.05
duration: 20s
stats: {every: 1s, window: 250s}
layout:
  columns: [2, 1, 1]
  panels:
    - {kind: dish, span: 1x2}
    - sensors
    - network
    - {kind: statistics, span: 2, show: [count, length]}
timeline:
  - {at: 2s, over: 5s, speed: 22}
  - {at: 17s, over: 3s, speed: 1}
