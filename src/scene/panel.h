/* One panel of a layout, as the scene asks for it. */
#pragma once

#include "scene/cast.h"

typedef struct Panel Panel;

/* What a scene may write for one kind of panel. The drawing is found by the same key. */
typedef struct {
    const char *key, *help;
    const Setting *options; /* beside the keys that every panel has; may be NULL */
    size_t options_size;
    /* Optional: checks the options against the panel's world, and asks the cast for studies. */
    bool (*resolve)(Panel *panel, Cast *cast, const Node *node, GError **error);
} PanelSpec;

struct Panel {
    const char *kind;
    const char *letter; /* "a"; NULL for none */
    const char *title;  /* the user's, in text markup; NULL for the kind's own */
    const World *world;
    int view; /* index in Frame.views */
    void *options;
};

extern const PanelSpec DISH_SPEC;
/* Ended by a zeroed row. */
extern const PanelSpec PLOT_SPECS[];
