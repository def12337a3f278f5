# Particle life in ninety seconds: from two particles to an ecosystem.
#   tropism render scenes/explainer.yaml --storyboard output/board.png    the film at a glance
#   tropism render scenes/explainer.yaml --draft --watch                  while editing
tropism: 1
title: Particle life, from two particles to an ecosystem
theme: night
sound: true

shots:
  - world: hunters
    start: 9s
    speed: 0.4
    layout: dish
    duration: 5.5s
    camera: {zoom: 1.6}
    timeline:
      - {at: 0s, over: 5.5s, ease: linear, camera: {zoom: 2}, chapter: Particle life}
      - {at: 0s, over: 4.2s, title: {text: Particle life, subtitle: One rule and a table of numbers, cover: 0.7}}

  # The world is paused until the two are in place.
  - world: {particles: 0, rmax: 0.25, force: 6, affinity: [[0, 0.6], [0.6, 0]]}
    crossfade: 1s
    speed: 0
    sound: false
    layout: {columns: [3, 2], panels: [dish, force]}
    camera: {zoom: 1.5}
    duration: auto
    timeline:
      - {at: 1s, chapter: Two particles, add: {species: A, count: 1, center: [0.41, 0.5], radius: 0.0001}}
      - {track: {name: a, species: A, ring: false}, say: A particle feels only what lies within its reach.}
      - {at: previous + 0.5s, rings: a}
      - {at: 5s, add: {species: B, count: 1, center: [0.61, 0.5], radius: 0.0001}}
      - {track: {name: b, species: B, ring: false}, say: "Put another there, and each pulls on the other."}
      - {at: previous + 0.7s, mark: pull, forces: {track: a, net: false}}
      - {at: pull, forces: {track: b, net: false}}
      - {at: pull + 3s, speed: 0.5}
      - {at: previous, over: 4.5s, say: "They close in until the core pushes back, and rest at distance \\beta."}
      - {speed: 0, say: "Nothing says that the two must agree."}
      - {at: previous + 0.8s, over: 1.5s, set: {affinity.A.B: 0.9, affinity.B.A: -0.5}}
      - {at: +1s, mark: chase, speed: 1.2}
      - {at: chase, over: 1s, camera: {follow: a}}
      - {at: chase, over: 4.5s, say: "Now A chases B, B flees, and the pair never stops."}

  # One world, whose table is rewritten as it runs.
  - world: {particles: 1600, rmax: 0.1, affinity: [[0, 0], [0, 0]]}
    crossfade: 1s
    speed: 1
    layout: {columns: [3, 2], panels: [dish, affinity]}
    duration: auto
    timeline:
      - {at: 0.5s, over: 3s, chapter: Reading the table, say: "The table says how each row feels about each column."}
      - {over: 1s, mark: self, set: {affinity.A.A: 0.8, affinity.B.B: -0.4}, pair: [A, A]}
      - {at: self, over: 6s, say: "**1.** The diagonal: A likes its own kind and clumps. B does not, and stays a gas."}
      - {over: 1s, mark: hunt, set: {affinity: [[0.6, 0.7], [-0.6, 0.4]]}, pair: [A, B]}
      - {at: hunt, over: 7s, say: "**2.** Opposite signs make a chase, and bodies that travel."}
      - {at: hunt + 1s, over: 6s, trails: 0.6s}
      - {over: 1s, mark: both, set: {affinity: [[0.9, 0.5], [0.5, 0.1]]}}
      - {at: both, over: 5s, say: "**3.** Equal signs: if both attract, they share one body..."}
      - {over: 1s, set: {affinity: [[0.2, -0.7], [-0.7, 0.2]]}}
      - {at: previous, over: 5.5s, say: "...and if both repel, they draw borders."}

  - world: {particles: 1500, rmax: 0.1, affinity: [[0.8, 0.5, -0.3], [-0.3, 0.8, 0.5], [0.5, -0.3, 0.8]]}
    crossfade: 0.8s
    start: 1.5s
    speed: 0.7
    layout: {columns: [3, 2], panels: [dish, affinity]}
    duration: 8s
    timeline:
      - {at: 0.8s, over: 6.4s, say: "**4.** A cycle, where A chases B chases C chases A, makes chains and turning rings."}

  - world: hunters
    crossfade: 1s
    speed: 0.3
    layout: dish
    duration: auto
    timeline:
      - {at: 0.5s, over: 3s, chapter: An ecosystem, speed: 1.2}
      - {at: 1s, over: 4.5s, say: "Six species, 36 numbers, and 5,000 particles of gas."}
      - {over: 1.5s, mark: close, speed: 0.35, track: {name: swimmer, body: fastest, ring: false, trail: 0s}}
      - {at: close, over: 2.5s, camera: {follow: swimmer, fill: 0.3}}
      - {over: 4s, label: {text: A swimmer, track: swimmer}, say: "Each band chases the one ahead. Nobody designed it."}
      - {over: 2s, mark: back, camera: reset, speed: 0.8}
      - {over: 1.8s, stir: {path: [[0.3, 0.6], [0.5, 0.4], [0.7, 0.6]], radius: 0.1, cursor: true}}
      - {at: back + 1s, over: 4.5s, say: "Stir it, and it builds itself again."}
      - {over: 1.5s, layout: figure}
      - {over: 4s, say: "Change one number, and you have another world."}
