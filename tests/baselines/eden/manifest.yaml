# Written by `tropism test --update`.
baseline: 1
scene: ../eden.yaml
size: 640x360
made_with:
- {name: tropism, version: 1.0.0}
- {name: cairo, version: 1.16.0}
- {name: pixman, version: 0.42.2}
- {name: pango, version: 1.50.12}
- {name: harfbuzz, version: 6.0.0}
- {name: freetype, version: 2.12.1}
- {name: fontconfig, version: 2.14.1}
- {name: glibc, version: 2.36}
- {name: architecture, version: x86_64}
- {name: font LiberationSans-Regular.ttf, version: sha256-8d91388f1d3604b3}
- {name: font LiberationSans-Bold.ttf, version: sha256-ba0e0dc3f7aca5b0}
- {name: font LiberationSans-BoldItalic.ttf, version: sha256-15c1068175252e4a}
- {name: font LiberationSans-Italic.ttf, version: sha256-01f559e5c501d3d5}
- {name: font STIX-Bold.otf, version: sha256-83ac0634568840d9}
- {name: font STIX-BoldItalic.otf, version: sha256-584ef8059f13bcd2}
- {name: font STIX-Italic.otf, version: sha256-2a6129711c24f81a}
- {name: font STIX-Regular.otf, version: sha256-73b6d579f94b4870}
checkpoints:
- {at: 0s, step: 60, world: 48289c93a1196597, pixels: d58b3a24065e7010}
sound:
  samples: 4800
  stretches:
  - {from: 0s, hash: b62b2c07b77d722e, level: -27.97, treble: -56.73}
world:
- {step: 0, hash: 2ea765cc00da7af4}
- {step: 1, hash: 08dd622bb6e24e86}
- {step: 2, hash: 376b9401e36aadce}
- {step: 3, hash: 1273998dcccf6cae}
- {step: 4, hash: 897c6fe4db4dcbf2}
- {step: 5, hash: faaff833d18802dc}
- {step: 6, hash: 1ccc46218c3daf62}
- {step: 7, hash: 48b703b71b985011}
- {step: 8, hash: bdb463faaefcdf54}
- {step: 9, hash: 0efc612ee3fee0ff}
- {step: 10, hash: cd541b13e56fb148}
- {step: 11, hash: a4e399c462ba3225}
- {step: 12, hash: 62c474deb6e8efd2}
- {step: 13, hash: 21e516a76e00b257}
- {step: 14, hash: 676b98f071f0b795}
- {step: 15, hash: 8ec5fa2b9f6c32c5}
- {step: 16, hash: 9d7190678fa96cc7}
- {step: 18, hash: 022bd6f0b1f77b33}
- {step: 20, hash: cac0792baf6eeeaf}
- {step: 22, hash: 47f2bf415774f1d8}
- {step: 24, hash: 0a1a9226a3dc4921}
- {step: 26, hash: 39552a226dc9d770}
- {step: 28, hash: b4c24e269f071973}
- {step: 30, hash: bbf8a2466922450a}
- {step: 32, hash: 5d52e4fb3e6f3562}
- {step: 36, hash: 166e18b1ef06eefd}
- {step: 40, hash: 7f3f8ef44a169fbb}
- {step: 44, hash: 70cc88b77a794746}
- {step: 48, hash: 08262c69de03e322}
- {step: 52, hash: 0e822b81cd4c6dd3}
- {step: 56, hash: 33c22a95e6be509f}
- {step: 60, hash: 48289c93a1196597}
- {step: 64, hash: 7a761e54bbc3beae}
