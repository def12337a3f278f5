# Written by `tropism test --update`.
baseline: 1
scene: ../../slime.yaml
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
- {at: 1s, step: 80, world: 928d6ba80df1edc9, pixels: 0711766c5901f666}
world:
- {step: 0, hash: d1c819b0d93c8929}
- {step: 1, hash: b8fb94046ed3f6b2}
- {step: 2, hash: 8a7ba73ce51f0c7d}
- {step: 3, hash: 1e9a05a986379a3a}
- {step: 4, hash: f03b109f4297bb15}
- {step: 5, hash: 88875e5934a9672d}
- {step: 6, hash: 47a30ac685a0a676}
- {step: 7, hash: 17b57bf814ae243b}
- {step: 8, hash: 70624b09c27d8369}
- {step: 9, hash: 32ad1df77d038e29}
- {step: 10, hash: 15919ece1043bfee}
- {step: 11, hash: d92b6c20e97b42a7}
- {step: 12, hash: f24af896800db6a2}
- {step: 13, hash: d03bdbaab5bde95e}
- {step: 14, hash: d3266bf8f1cb21fb}
- {step: 15, hash: 81faff42756c4c37}
- {step: 16, hash: 08b6d261ac5cfb1a}
- {step: 18, hash: a826d638b9ca0f26}
- {step: 20, hash: b1910c78a6344715}
- {step: 22, hash: 2de90cf150eff979}
- {step: 24, hash: 38b5c3ddb318856a}
- {step: 26, hash: 5f86ef41e7deae09}
- {step: 28, hash: 107b4b2e7b07c233}
- {step: 30, hash: 4aae45408b8ce82d}
- {step: 32, hash: 88acad2c8f3d54d3}
- {step: 36, hash: c3b4217d594776b0}
- {step: 40, hash: 7fac207e8869403e}
- {step: 44, hash: a417656d7012b5f5}
- {step: 48, hash: 2db51790bf805aac}
- {step: 52, hash: 54b9f641408fe974}
- {step: 56, hash: 353e289eb2032aa5}
- {step: 60, hash: a265bbe9bcc97223}
- {step: 64, hash: df01e395c23191bc}
- {step: 72, hash: cf32d6b91ed8c51d}
- {step: 80, hash: 928d6ba80df1edc9}
