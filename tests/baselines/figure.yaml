title: The four-panel figure, with its caption and sound
world: {particles: 1200, rmax: 0.1}
size: 800x450
duration: 2s
speed: 0.5
stats: {window: 1s}
caption: {title: A gas condenses}
sound: true
test: {checkpoints: [2s]}
timeline:
  - {at: 0.5s, track: {name: scout, id: 7, trail: 0.5s}}
  - {at: 1s, over: 0.5s, set: {affinity.A.B: -0.8}}
