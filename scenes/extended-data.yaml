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
  text: >-
    Worlds of two to eight species from a seeded search. The middle of each dish is shown 12 s after
    a uniform gas. In each table a disc draws the row’s species toward the column’s, a ring repels
    it, and area is proportional to strength. They are illustrations, not organisms.
  code: false
layout:
  columns: 1
  panels:
    - kind: gallery
      time: 12s
      columns: 5
      camera: {zoom: 1.4}
      worlds: [chains, droplets, membranes, shoals, lattice, cells, worms, comets, hunters,
               filaments, bullseyes, rings, plankton, confetti, marbling]
    - {kind: legend, world: marbling}
