title: Shrinking slime sheet
about: A sheet loses agents at random, and shrinks to a network between eight foods.
model: slime
dish_radius: 94.5
agents: 50%
removal: 0.0005
growth: {divide_up_to: 8, die_above: 25}
sensor_angle: 45
food_weight: 0.03
food: [[100, 30], [162, 70], [148, 153], [62, 160], [30, 90], [85, 85], [120, 115], [60, 50]]
