# Particle life in ninety seconds: from two particles to an ecosystem.
#   tropism render scenes/explainer.yaml --storyboard output/board.png    the film at a glance
#   tropism render scenes/explainer.yaml --draft --watch                  while editing
tropism: 1
title: Particle life, from two particles to an ecosystem
theme: night
sound: true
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
      - {at: core + 1.4s, speed: 0.3}

      - {at: core + 3.6s, mark: pull, speed: pause, erase: {species: B, radius: 0.5}, add: {species: B, count: 1, center: [0.7, 0.5]}, track: {name: b, species: B, ring: false, trail: 0s}}
      - {at: pull, forces: b}
      - {at: pull, over: 4s, say: "Further out, one number sets how hard each pulls."}
      - {at: pull + 1s, speed: 0.2}

      - {at: pull + 4s, mark: flip, speed: pause, say: "The two need not agree. Turn B’s number negative…"}
      - {at: flip + 1.2s, over: 1.8s, set: {affinity.B.A: -0.6}}
      - {at: flip.end, mark: chase, over: 0.6s, speed: 1.2}
      - {at: chase, over: 1.5s, camera: {follow: a}}
      - {at: chase, over: 4.4s, say: "…and A chases B, which flees for ever."}

  # One world, whose table is rewritten as it runs.
  - world: {particles: 1200, rmax: 0.09, affinity: [[0, 0], [0, 0]]}
    crossfade: 0.8s
    speed: 0.7
    layout: &table [{kind: dish, title: ""}, affinity]
    duration: +0.8s
    timeline:
      - {at: 0.8s, over: 3.8s, chapter: Four ways to read a table, say: A table holds the numbers. Each row responds to each column.}
      - {over: 1s, set: {affinity.A.A: 0.6, affinity.B.B: -0.1}}
      - {at: previous, over: 5.4s, say: "**1. The diagonal.** A attracts itself and clumps. B repels itself and spreads."}
      - {over: 1s, set: {affinity.A.B: 0.5, affinity.B.A: 0.5}, pair: [A, B]}
      - {at: previous, over: 4.6s, say: "**2. Equal signs.** If both attract, they share one body."}
      - {over: 1s, set: {affinity: [[0, -0.5], [-0.5, 0]]}, speed: 1.2}
      - {at: previous, over: 4s, say: "If both repel, they draw borders."}

  - world: {particles: 1200, rmax: 0.08, affinity: [[0.8, 0.6], [-0.2, 1]]}
    crossfade: 0.8s
    start: 0.6s
    speed: 0.35
    layout: *table
    duration: +0.8s
    timeline:
      - {at: 0s, trails: 0.4s, pair: [A, B]}
      - {at: 0.8s, over: 5.2s, say: "**3. Opposite signs.** A chases B, and the pairs travel."}

  - world: {particles: 600, species: 5, rmax: 0.13, affinity: snakes, seed: 8}
    crossfade: 0.8s
    start: 2s
    speed: 0.8
    layout: *table
    duration: +1s
    timeline:
      - {at: 0.8s, over: 4.2s, say: "**4. A cycle.** Each species chases the next, in chains…"}
      - {over: 2s, camera: {center: [0.6, 0.46], zoom: 2.5}}
      - {at: previous, over: 4s, say: …and a chain that finds its own tail turns as a ring.}

  - world: hunters
    crossfade: 1s
    speed: pause
    layout: *table
    duration: +0.8s
    timeline:
      - {at: 1s, over: 4.4s, chapter: An ecosystem, say: "Now six species, 36 numbers and a gas of 5,000 particles."}
      - {at: previous + 2s, over: 3s, speed: 1.6}
      - {over: 1.6s, layout: dish, camera: {zoom: 1.8}}
      - {at: previous + 0.3s, over: 3.4s, say: Bodies that nobody designed build themselves.}
      - {at_world: 5.4s, over: 1.3s, speed: 0.18}

      # Picked in world time, so they stay the same particles if the shot is retimed.
      - {at_world: 6.6s, mark: close, track: {name: head, species: B, near: [0.56, 0.55], ring: false, trail: 0s}}
      - {at: close, track: {name: tail, species: F, near: [0.43, 0.48], ring: false, trail: 0s}}
      - {at: close, over: 2s, camera: {follow: {species: D, near: [0.49, 0.52], damping: 0.3s}, zoom: 4.5}}
      - {at: close + 0.5s, over: 6s, grid: 0.025}
      - at: close + 1.6s
        over: 4.6s
        say: Each band follows the one ahead, so the whole body swims.
        label:
          - {track: head, text: B follows A, side: top_right, distance: 3.5}
          - {track: tail, text: F follows E, side: bottom_left}

      - {over: 1.4s, mark: hand, camera: {center: [0.72, 0.62], zoom: 2.6}}
      - {at: hand + 1s, over: 1.4s, stir: {path: [[0.7, 0.5], [0.76, 0.63], [0.7, 0.74]], radius: 0.05, cursor: true}}
      - {over: 1s, speed: 0.8}
      - {at: hand + 0.4s, over: 5.4s, say: "Tear one apart, and the pieces gather into new bodies."}

  - world: chains
    crossfade: 1s
    start: 7s
    speed: 0.3
    dish: {scale_bar: false, camera: {zoom: 1.6}}
    layout:
      columns: 4
      panels:
        - {title: Chains}
        - {title: Membranes, world: membranes}
        - {title: Shoals, world: shoals}
        - {title: Worms, world: worms}
        - {title: Filaments, world: filaments}
        - {title: Plankton, world: plankton}
        - {title: Confetti, world: confetti}
        - {title: Marbling, world: marbling}
    duration: auto
    timeline:
      - {at: 1s, over: 4.6s, say: "The rule never changes. Each table is another world."}
      - over: 3.6s
        fade: 0.8s
        title: {text: Particle life, subtitle: "Tom Mohr’s force law, after Jeffrey Ventrella’s Clusters", cover: 0.93}
