# One particle's reach, and the forces on it while the world stands still.
world: {particles: 1500, species: 3}
start: 0.15s
duration: 12s
layout: dish
timeline:
  - {at: 0s, track: {name: scout, species: B, near: [0.5, 0.5], ring: false}}
  - {at: 0s, over: 3s, speed: 0, camera: {follow: scout, zoom: 6.2}}
  - {at: 3s, rings: scout}
  - {at: 3s, over: 4s, say: "A particle feels everything within *r*_{max}."}
  - {at: 7s, forces: scout}
  - {at: 7s, over: 4.5s, say: Each neighbour pulls or pushes. The black arrow is their sum.}
