tropism: 1
title: Four foods and their Steiner tree
world: slime-square
duration: 16s
camera: {zoom: 1}
dish: {look: {spanning_tree: true}}
stats: {every: 0.5s, window: 100s}
layout:
  columns: [2, 1, 1]
  panels:
    - {kind: dish, span: 1x2}
    - sensors
    - network
    - {kind: statistics, span: 2, show: [connected, {statistic: length_ratio, top: 4}]}
timeline:
  - {at: 2s, over: 8s, speed: 10}
  - {at: 4s, over: 5s, ease: ease_in_out_cubic, camera: {zoom: 2}}
  - {at: 13s, over: 3s, speed: 1}
