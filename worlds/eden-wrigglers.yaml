title: Wrigglers
about: Between steps, each jointed body swings the mouth on its tail through the grass.
model: eden
grid: 128x128
rocks: 0
founders: {genome: wriggler, count: 10}
