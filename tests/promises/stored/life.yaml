tropism: 1
title: Every kind of edit
world:
  particles: 120
  rmax: 0.2
  affinity: [[0.6, 0.8, -0.3], [-0.7, 0.5, 0.4], [0.2, -0.5, 0.7]]
duration: 2s
start: 0.1s
speed: 0.2
size: 64x64
fps: 2
layout: dish
theme: night
camera: {center: [0.5, 0.5], zoom: 1}
stats: {every: 0.1s, window: 5s}
test: [2s]
timeline:
  - {at: 0.1s, track: {name: scout, species: B, near: [0.5, 0.5], trail: 2s}}
  - {at: 0.2s, over: 0.3s, ease: ease_in_out_cubic, camera: {follow: scout, zoom: 6}}
  - {at: 0.5s, over: 0.2s, camera: reset}
  - {at: 0.5s, over: 0.4s, speed: 0.4}
  - {at: 0.6s, over: 0.5s, ease: ease_in_out_sine, set: {affinity.A.B: -0.8, force: 14}}
  - {at: 1.1s, over: 0.2s, stir: {path: [[0.2, 0.5], [0.8, 0.5]], radius: 0.2}}
  - {at: 1.4s, add: {species: C, count: 30, center: [0.3, 0.3], radius: 0.05}}
  - {at: 1.5s, erase: {center: [0.7, 0.7], radius: 0.2}}
  - {at: 1.6s, undo: 1}
  - {at: 1.6s, pair: [A, B]}
  - {at: 1.6s, chapter: The chase}
  - {at_world: 0.65s, over_world: 10 steps, set: {half_life: 60ms, beta: 0.35}}
