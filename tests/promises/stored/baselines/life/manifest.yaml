# Written by `tropism test --update`.
baseline: 1
scene: ../../life.yaml
size: 64x64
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
- {at: 2s, step: 190, world: 627cc1c996b4f1ec, pixels: 9b73b1be654253e5}
world:
- {step: 0, hash: 1c878e0455db58c2}
- {step: 1, hash: 76f908687c967f3f}
- {step: 2, hash: 76c9dbced77b1132}
- {step: 3, hash: 69b376d282adb900}
- {step: 4, hash: ea0b5b43de295689}
- {step: 5, hash: 1f417015582edc41}
- {step: 6, hash: d59eba17e039b79a}
- {step: 7, hash: 86249ba556095df1}
- {step: 8, hash: 97cf662c5a2a33ff}
- {step: 9, hash: 76355f676a0bb6a8}
- {step: 10, hash: 4c61211c34f346f3}
- {step: 11, hash: e550df500e2908da}
- {step: 12, hash: b9abde97da9f102e}
- {step: 13, hash: f874381b4cd26aef}
- {step: 14, hash: a376f246fe26fd79}
- {step: 15, hash: a859a7206919558b}
- {step: 16, hash: 411996e8ae4a328d}
- {step: 18, hash: 1b5a015019619fcc}
- {step: 20, hash: cad1082fbea86371}
- {step: 22, hash: 6485fcb04a65dd5a}
- {step: 24, hash: 331843204e742676}
- {step: 26, hash: 3ffceb75cf1a1156}
- {step: 28, hash: 3f06be06bd00c593}
- {step: 30, hash: 7e6066017238821b}
- {step: 32, hash: 09498b9436fe6675}
- {step: 36, hash: 15a76186039f4dd3}
- {step: 40, hash: 2b9f70ff33ebdb23}
- {step: 44, hash: 99d101fc340cabae}
- {step: 48, hash: 4cc71a6aba5c2957}
- {step: 52, hash: 5411e5b80c61bdcf}
- {step: 56, hash: 25f99f0708f5c20c}
- {step: 60, hash: 5e9977234826d2a5}
- {step: 64, hash: 783ff46bc05080be}
- {step: 72, hash: f672fe2a0d808d24}
- {step: 80, hash: ac75159af9f0a1cf}
- {step: 88, hash: e9f84c8fabda1323}
- {step: 96, hash: de8d11dffd29ea60}
- {step: 104, hash: 968e0cf61721fe22}
- {step: 112, hash: 24a3be87f5bb1d72}
- {step: 120, hash: 7fb14e633ea27acb}
- {step: 128, hash: 9c00490209b5f717}
- {step: 144, hash: 38072eb3759594c2}
- {step: 160, hash: 3f425707a26f901a}
- {step: 176, hash: 7035638406d85019}
