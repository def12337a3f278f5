title: Grazers
about: Grazers strip the grass and starve back; sooner or later an unfriendly mutant takes over.
model: eden
