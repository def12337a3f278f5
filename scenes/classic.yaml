# Hunar Ahmad's constant-force model: cells form, and one number sets the size of their membranes.
tropism: 1
title: Cells from constant forces
world: classic-cells
duration: 26s
speed: 0.3
sound: true
timeline:
  - {at: 0s, pair: [A, C]}
  - {at: 2s, over: 3s, speed: 1}
  - {at: 1s, over: 4s, say: "Within its radius, each force has one strength."}
  - {at: 7s, over: 3s, camera: {follow: {body: largest}, zoom: 3}}
  - {at: 7s, over: 4s, say: "B draws A in from afar. Close up, C drives it off."}
  - {at: 12s, over: 3s, set: {radius.A.C: 40}}
  - {at: 12s, over: 4s, say: "The membrane sits where the push of C ends."}
  - {at: 16s, over: 2s, undo: 1}
  - {at: 17s, over: 3s, camera: reset}
  - {at: 20s, over: 3s, stir: {path: [[100, 420], [800, 420]], radius: 110, strength: 1, cursor: true}}
