title: Foraging slime
about: A drop of agents divides at its tips, and explores the dish.
model: slime
grid: 300x300
dish_radius: 145
agents: 40%
inoculum: {center: [150, 150], radius: 14}
growth: true
sensor_distance: 5
sensor_angle: 30
