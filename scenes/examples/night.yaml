# A vertical film for phones, with trails, glow and motion blur.
world: hunters
start: 5s
duration: 10s
speed: 0.3
size: 1080x1920
theme: night
layout: dish
dish: {glow: 1}
shutter: 0.5
camera: {zoom: 2.5}
timeline:
  - {at: 0s, trails: 0.4s}
  - {at: 2s, say: Each trail shows where one particle has just been.}
