title: Wrigglers
about: Between steps, each jointed body sweeps the mouth on its tail through the grass.
model: eden
grid: 128x128
climate: 2
founders: {genome: wriggler, count: 10}
