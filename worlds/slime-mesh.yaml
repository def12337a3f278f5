title: Slime mesh
about: Jones's default. A mesh gathers in the first second, and its cells keep closing and sprouting.
model: slime
