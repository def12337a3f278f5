title: Slime honeycomb
about: With equal sensor and turn angles the veins contract, and small cells close until junctions meet at 120°.
model: slime
grid: 300x300
agents: 8%
sensor_angle: 45
