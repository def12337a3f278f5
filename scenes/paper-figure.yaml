# The four-panel figure at Nature's full width.
#   tropism render scenes/paper-figure.yaml -o output/figure1.pdf
tropism: 1
title: Six species condense into swimming bodies
world: hunters
journal: nature
size: 183x100mm
dpi: 450
render: {at_world: 5s}
