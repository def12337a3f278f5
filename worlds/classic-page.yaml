about: The world that Hunar Ahmad's web page opens with.
model: classic
page_seed: 91651088029
