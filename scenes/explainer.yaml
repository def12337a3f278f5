# Particle life in ninety seconds: from two particles to an ecosystem.
#   tropism render scenes/explainer.yaml --storyboard output/board.png    the film at a glance
#   tropism render scenes/explainer.yaml --draft --watch                  while editing
tropism: 1
title: Particle life, from two particles to an ecosystem
theme: night
sound: true
video: {subtitles: drawn}
style: {letters: none, text_size: 17, small_size: 15}

shots:
  - world: hunters
    start: 9s
    speed: 0.4
    layout: dish
    duration: 4.5s
    camera: {zoom: 2}
    dish: {glow: 0.6}
    timeline:
      - {at: 0s, over: 4.5s, ease: linear, camera: {zoom: 2.3}, chapter: Two particles}
      - {at: 0s, over: 4.5s, title: {text: Particle life, subtitle: One rule and a table of numbers, cover: 0.6, size: 1.3}}

  # The world stands still whenever there is something to read.
  - world: {particles: 0, rmax: 0.25, affinity: [[0, 0.6], [0.6, 0]]}
    crossfade: 0.8s
    speed: pause
    layout: [{kind: dish, title: ""}, force]
    camera: {zoom: 1.5}
    duration: auto
    timeline:
      - {at: 0s, add: {species: A, count: 1}, track: {name: a, ring: false, trail: 0s}, grid: 0.0625}
      - {at: 1s, rings: a}
      - {at: 1s, say: A particle feels only what is within its reach.}

      - {mark: core, add: {species: B, count: 1, center: [0.525, 0.5]}, track: {name: near, species: B, ring: false, trail: 0s}}
      - {at: core, forces: [a, near]}
      - {at: core, over: 3.6s, say: "Too close, and any two push apart."}
      - {at: core + 1.4s, speed: 0.25}

      - {at: core + 3.6s, mark: pull, speed: pause, erase: {species: B, radius: 0.5}, add: {species: B, count: 1, center: [0.7, 0.5]}, track: {name: b, species: B, ring: false, trail: 0s}}
      - {at: pull, forces: b}
      - {at: pull, over: 4s, say: "Further out, one number sets how hard each pulls."}
      - {at: pull + 1s, speed: 0.2}

      - {at: pull + 4s, mark: flip, speed: pause, say: "The two need not agree. Turn B's number negative…"}
      - {at: flip + 1.2s, over: 1.8s, set: {affinity.B.A: -0.6}}
      - {at: flip.end, mark: chase, over: 0.6s, speed: 1.2}
      - {at: chase, over: 1.5s, camera: {follow: a}}
      - {at: chase, over: 4.4s, say: "…and A chases B, which flees for ever."}

  # One world, whose table is rewritten as it runs.
  - world: {particles: 1200, rmax: 0.09, affinity: [[0, 0], [0, 0]]}
    crossfade: 0.8s
    speed: 0.8
    layout: [{kind: dish, title: ""}, affinity]
    duration: auto
    timeline:
      - {at: 0.8s, over: 3.6s, chapter: Four ways to read a table, say: "A table says how each row responds to each column."}
      - {over: 1s, mark: self, set: {affinity.A.A: 0.6, affinity.B.B: -0.1}, pair: [A, A]}
      - {at: self, over: 5.6s, say: "**1. The diagonal.** A attracts itself and clumps. B repels itself and spreads."}
      - {over: 1s, mark: hunt, set: {affinity: [[0.8, 0.2], [-0.15, 0.6]]}, pair: [A, B]}
      - {at: hunt, over: 6.5s, say: "**2. Opposite signs.** A chases B, and the pairs travel."}
      - {at: hunt + 1s, over: 5.5s, trails: 0.6s}
      - {over: 1s, mark: both, set: {affinity: [[0.6, 0.5], [0.5, -0.1]]}}
      - {at: both, over: 4.8s, say: "**3. Equal signs.** If both attract, they share one body."}
      - {over: 1s, set: {affinity: [[0, -0.5], [-0.5, 0]]}, speed: 1.5}
      - {at: previous, over: 6s, say: "If both repel, they draw borders."}

  - world: {particles: 600, species: 5, rmax: 0.13, affinity: snakes, seed: 8}
    crossfade: 0.8s
    start: 1.5s
    speed: 0.8
    layout: [{kind: dish, title: ""}, affinity]
    duration: +0.8s
    timeline:
      - {at: 0.8s, over: 4.6s, say: "**4. A cycle.** Each species follows the next, in chains…"}
      - {over: 4s, say: "…and a chain that finds its own tail turns as a ring."}
      - {at: previous, over: 2s, camera: {center: [0.6, 0.46], zoom: 2.5}}
      - {at: previous + 2s, over: 2s}

  - world: hunters
    crossfade: 1s
    speed: 0.3
    layout: dish
    duration: auto
    timeline:
      - {at: 0.5s, over: 3s, chapter: An ecosystem, speed: 1.2}
      - {at: 1s, over: 4.5s, say: "Six species, 36 numbers, and 5,000 particles of gas."}
