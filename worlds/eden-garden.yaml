title: A walled garden
about: Rocks and walls wound or kill whatever does not see them in time.
model: eden
grid: 128x128
edges: wall
rocks: 0.002
climate: 4
founders: {genome: grazer, count: 16}
