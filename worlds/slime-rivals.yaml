title: Slime rivals
about: Three species each follow their own trail and avoid the others, and may share a cell.
model: slime
grid: 512x512
agents: 60%
species: 3
exclusion: false
sensor_angle: [22.5, 30, 45]
turn_angle: [45, 30, 22.5]
sensor_distance: [18, 12, 24]
step_size: 1.5
