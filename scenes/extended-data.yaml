# The built-in particle-life worlds, from two species to eight, as one figure:
#
#     tropism render scenes/extended-data.yaml -o output/extended-data.pdf
tropism: 1
title: A gallery of worlds
world: chains
size: 183x170mm
journal: nature
render: {at: 0}
caption:
  label: Extended Data Fig. 1
  code: false
layout:
  kind: gallery
  caption: >-
    Worlds of two to eight species from a seeded search, {time} after a uniform gas. In each table a
    disc attracts the row to the column and a ring repels it; the markers are species A, B, C… in
    order. They are illustrations, not organisms.
  time: 12s
  columns: 5
  camera: {zoom: 1.5}
  worlds: [chains, droplets, membranes, shoals, lattice, cells, worms, comets, hunters, filaments,
           bullseyes, rings, plankton, confetti, marbling]
