# One species at a time, and then speed as colour.
world: hunters
start: 5s
duration: 12s
layout: dish
camera: {zoom: 2}
timeline:
  - {at: 1s, over: 3s, spotlight: B, say: B rides behind the bow wave.}
  - {at: 3.6s, over: 3.4s, spotlight: [E, F]}
  - {at: 4s, over: 3s, say: E and F bring up the rear.}
  - {at: 8s, color_by: speed}
