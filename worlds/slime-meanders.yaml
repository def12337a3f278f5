title: Slime meanders
about: Agents that may share a cell and turn slowly run in fine veins, which swing out into loops.
model: slime
grid: 400x400
agents: 40%
exclusion: false
sensor_angle: 30
turn_angle: 12
random_turn: 0.002
