title: Chains
about: Slabs of A and B take turns along chains that branch and then hold still.
affinity:
  - [-0.42,  0.67]
  - [ 0.60, -0.25]
