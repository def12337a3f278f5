title: Slime spots
about: Far-sighted agents that shun their own trail leave a lattice of empty spots.
model: slime
affinity: [[-1]]
agents: 30%
sensor_angle: 45
sensor_distance: 27
