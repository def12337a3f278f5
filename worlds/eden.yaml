title: Grazers
about: Grazers strip the grass and starve back, and rocks kill the careless. Often an unfriendly mutant takes over.
model: eden
