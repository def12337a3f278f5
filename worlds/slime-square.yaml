title: Slime on a square
about: Four foods end up joined by their Steiner tree, with two junctions of 120°.
model: slime
dish_radius: 94.5
agents: 500
sensor_angle: 45
food: [[70, 70], [130, 70], [70, 130], [130, 130]]
