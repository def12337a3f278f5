title: Slime stripes
about: Agents that shun their trail and look backwards settle into stripes.
model: slime
affinity: [[-1]]
agents: 20%
sensor_angle: 112.5
turn_angle: 67.5
sensor_distance: 16
