# A maze from a mask, after the experiment of Nakagaki, Yamada and Tóth (2000). The maze is our own:
# two forks give four routes, of 12, 16, 16 and 20 moves from room to room.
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
caption:
  code: false
  text: >-
    The agents fill a maze that has food at two corners. In each of ten seeds they kept the foods
    joined and left every dead end, but kept both ways round both loops. Unlike the real organism,
    this model did not pick the shortest route in any of them.
duration: 20s
dish: {look: {top: 12}}
stats: {every: 1s}
layout:
  columns: [2, 1, 1]
  panels:
    - {kind: dish, span: 1x2}
    - sensors
    - network
    - {kind: history, span: 2, show: [{statistic: length, top: 1000}]}
timeline:
  - {at: 2s, over: 5s, speed: 22}
  - {at: 17s, over: 3s, speed: 1}
