title: Comets
about: Fast clumps burst through their prey and leave long tails.
affinity:
  - [ 0.52, -0.68, -0.09, -0.76,  0.41]
  - [ 0.37,  0.68, -0.72,  0.00, -0.81]
  - [-0.91,  0.52,  0.52, -0.66, -0.11]
  - [-0.03, -0.84,  0.42,  0.60, -0.82]
  - [-0.71, -0.14, -0.77,  0.45,  0.52]
