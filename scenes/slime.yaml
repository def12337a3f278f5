# A mesh forms, the camera follows one agent, and nine foods are put down. The sensors then widen
# and the population thins, so that the mesh shrinks onto the food.
tropism: 1
title: A slime mould finds its food
world:
  model: slime
  grid: 300x300
  dish_radius: 146
  agents: 6%
  food_weight: 0.03
caption:
  code: false
  text: >-
    The trail of {count} agents after {step} steps. In ten seeds, the final network joined all nine
    foods in nine and eight foods in the other, with 1.09 to 1.45 times the length of their minimum
    spanning tree. So it is a short network, but not the shortest.
duration: 26s
sound: true
theme: night
dish: {look: {top: 12}}
layout:
  columns: [2, 1, 1]
  panels:
    - {kind: dish, span: 1x2}
    - sensors
    - network
    - {kind: history, span: 2, show: [length, {statistic: connected, top: 10}]}
timeline:
  - {at: 1.5s, track: {name: scout, near: [150, 150], trail: 1.5s}}
  - {at: 2s, over: 1.5s, speed: 0.3}
  - {at: 2s, over: 2s, ease: ease_in_out_cubic, camera: {follow: scout, zoom: 3}}
  - {at: 6s, over: 2s, ease: ease_in_out_cubic, camera: reset}
  - {at: 6.5s, over: 1.5s, speed: 1}
  - {at: 7.5s, untrack: scout}
  - {at: 8s, food: [150, 45]}
  - {at: 8.4s, food: [232, 88]}
  - {at: 8.8s, food: [250, 178]}
  - {at: 9.2s, food: [190, 250]}
  - {at: 9.6s, food: [92, 238]}
  - {at: 10s, food: [45, 160]}
  - {at: 10.4s, food: [78, 82]}
  - {at: 10.8s, food: [[135, 125], [165, 180]]}
  - {at: 12s, over: 2s, set: {sensor_angle: 45, removal: 0.00016}}
  - {at: 12s, over: 6s, speed: 8}
  - {at: 23s, over: 3s, speed: 1}
