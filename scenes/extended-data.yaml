# The built-in particle-life worlds, from two species to eight, as one figure:
#
#     tropism render scenes/extended-data.yaml -o output/extended-data.pdf
tropism: 1
title: A gallery of worlds
world: chains
size: 183x170mm
journal: nature
layout:
  kind: gallery
  time: 12s
  columns: 5
  camera: {zoom: 1.5}
  worlds: [chains, droplets, membranes, shoals, lattice, cells, worms, comets, hunters, filaments,
           bullseyes, rings, plankton, confetti, marbling]
