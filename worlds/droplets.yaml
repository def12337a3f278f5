title: Droplets
about: Drops of A chase drops of B, which stretch into tears as they flee.
affinity:
  - [ 0.16,  0.09]
  - [-0.50,  0.10]
