title: Worms
about: Worms with their five segments in order crawl about and collide.
affinity:
  - [-0.27,  0.92, -0.43, -0.39, -0.42]
  - [ 0.42, -0.24,  0.78, -0.50, -0.46]
  - [-0.34,  0.54, -0.25,  0.93, -0.52]
  - [-0.46, -0.44,  0.46,  0.05,  0.65]
  - [-0.50, -0.24, -0.30,  0.46,  0.11]
