# The settings of Casper van Elteren's blog post on the model.
title: Slime mould, after van Elteren
about: Agents turn to the strongest sensor and lay a wide, slow trail, so the mesh contracts.
model: slime
grid: 70x70
agents: 500
steering: strongest
step_size: 1.5
deposit_width: 3
diffusion: blog
