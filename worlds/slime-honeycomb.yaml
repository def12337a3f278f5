title: Slime honeycomb
about: With equal sensor and turn angles nothing sprouts, and small cells close until junctions meet at 120°.
model: slime
grid: 300x300
agents: 8%
sensor_angle: 45
