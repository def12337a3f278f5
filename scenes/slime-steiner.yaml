# Four foods on a square. Their minimum spanning tree is 3 sides long, and their Steiner tree, the
# shortest network of all, is 2.732 sides: 0.911 of that.
tropism: 1
title: Four foods and their Steiner tree
world: slime-square
caption:
  code: false
  text: >-
    {count} agents and four foods, with the foods’ minimum spanning tree dashed. In each of ten seeds
    the final network joined all four, with 0.913 to 0.915 times the length of that tree. The shortest
    possible network, the Steiner tree, has 0.911.
duration: 16s
dish: {look: {spanning_tree: true, top: 12}}
stats: {every: 0.5s}
layout:
  columns: [2, 1, 1]
  panels:
    - {kind: dish, span: 1x2}
    - sensors
    - network
    - {kind: history, span: 2, seeds: 10, band: range, show: [{statistic: length_ratio, top: 4}]}
timeline:
  - {at: 2s, over: 8s, speed: 10}
  - {at: 4s, over: 5s, ease: ease_in_out_cubic, camera: {zoom: 2}}
  - {at: 13s, over: 3s, speed: 1}
