# The living figure: a gas condenses into bodies while the camera closes in on one particle.
tropism: 1
title: Hunters and their prey
world: hunters
duration: 20s
sound: true
timeline:
  - {at: 0.5s, over: 5s, speed: 0.6}
  - {at: 4s, track: {name: scout, species: B, near: [0.5, 0.5], trail: 2s}}
  - {at: 5s, over: 4s, ease: ease_in_out_cubic, camera: {follow: scout, zoom: 5}}
  - {at: 13.5s, over: 3.5s, ease: ease_in_out_cubic, camera: reset}
  - {at: 14s, over: 3s, speed: 1}
