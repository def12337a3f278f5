about: What Hunar Ahmad's web page opens with; knots of C and D drift through a lattice of A and B.
model: classic
page_seed: 91651088029
