title: Slime mesh
about: Jones's default. A mesh gathers in the first second, and coarsens as its small cells close.
model: slime
