# Written by `tropism test --update`.
baseline: 1
scene: ../../classic.yaml
size: 96x54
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
- {at: 1s, step: 60, world: 15c67144046873e7, pixels: a7a7818b15d28685}
world:
- {step: 0, hash: db6032e9b75ad1ab}
- {step: 1, hash: e61c549bada94cb4}
- {step: 2, hash: 85ff091f86181fcb}
- {step: 3, hash: dff9832fd943afa4}
- {step: 4, hash: 9e14eaddd5dea59c}
- {step: 5, hash: 6c8867d386a82071}
- {step: 6, hash: f13cc70529e6b549}
- {step: 7, hash: e864e29202f47694}
- {step: 8, hash: ebeb720b129cd0b9}
- {step: 9, hash: d38887d43aa417ca}
- {step: 10, hash: 8861dcc1e2f18109}
- {step: 11, hash: 7eba32894ad22d4c}
- {step: 12, hash: 48dbd0f4e465a7e8}
- {step: 13, hash: 7b6a87202216ba56}
- {step: 14, hash: 404639073f2de8c5}
- {step: 15, hash: 088507b9fcf31023}
- {step: 16, hash: 89b0f988e59e23bd}
- {step: 18, hash: 15f62f5aacb3fd67}
- {step: 20, hash: 8a226007e8a161b4}
- {step: 22, hash: 4b2dbc4e55be7831}
- {step: 24, hash: 5870493e330bad8b}
- {step: 26, hash: 56eb13e74c20cbca}
- {step: 28, hash: ee2ce249bc740965}
- {step: 30, hash: abf5fdbff911816f}
- {step: 32, hash: bdcf5b374bfb1d7e}
- {step: 36, hash: 6c285f82a3fda995}
- {step: 40, hash: 023f9101c9fe5b6b}
- {step: 44, hash: 2738d2b4fce9aafc}
- {step: 48, hash: d50ff1e5f3aee30b}
- {step: 52, hash: f9e5aae353b2ac7f}
- {step: 56, hash: dbee31872112081c}
- {step: 60, hash: 15c67144046873e7}
