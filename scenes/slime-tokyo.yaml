# After the experiment of Tero and others (2010), and an approximation of it: these are 36 of the
# region's larger cities, not the paper's own sites, and no light stands for the mountains.
# A cell is 0.66 km. The cities are from GeoNames (CC BY 4.0), and the coast from Natural Earth.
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
caption:
  text: >-
    A colony grows from Tokyo to 36 cities, in an approximation of the experiment of Tero et al.
    (2010). In each of ten seeds it joined all 36, with 1.98 to 2.39 times the length of their minimum
    spanning tree. The real organism’s figure was 1.75 ± 0.30, and the railway’s about 1.8. Cities
    from GeoNames; coast from Natural Earth.
duration: 20s
dish: {scale_bar: false}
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
