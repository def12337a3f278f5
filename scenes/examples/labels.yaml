# A title card, subtitles, and labels that stay on a body and on a particle.
world: hunters
start: 5s
duration: 14s
layout: dish
camera: {zoom: 2.5}
timeline:
  - {at: 0s, over: 3s, title: {text: Hunters, subtitle: "Six species, one table, no plan"}}
  - {at: 3s, track: {name: swimmer, body: largest}}
  - {at: 3s, over: 3s, camera: {follow: swimmer, zoom: 4}}
  - {at: 4s, over: 5s, label: {track: swimmer, text: The largest body}}
  - {at: 4s, say: "Nothing steers it: each particle only feels its neighbours within *r*_{max}."}
  - {at: 9s, track: {name: loner, species: A, near: [0.5, 0.5], trail: 1s}}
  - {at: 9s, over: 2s, camera: {follow: loner, zoom: 6}}
  - {at: 11s, label: {track: loner, text: One particle of A, side: top_left}}
