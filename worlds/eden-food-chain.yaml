title: A food chain
about: Predators follow the sound of grazers and wrigglers, and the grass grows back behind them.
model: eden
rocks: 0
founders:
  - {genome: grazer, count: 30}
  - {genome: wriggler, count: 30}
  - {genome: predator, count: 4}
