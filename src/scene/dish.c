#include "scene/dish.h"

#include "scene/panel.h"

const Setting DISH_STYLE_SETTINGS[] = {
    {"glow", &TYPE_REAL, FIELD(DishStyle, glow), .initial = "0", .high = 4,
     .help = "Light that particles shed round them on a dark theme; 1 is a clear glow"},
    {"image_above", &TYPE_INT, FIELD(DishStyle, image_above), .initial = "20000",
     .high = MAX_PARTICLES,
     .help = "In PDF, SVG and EPS, a dish that shows more particles than this is an image at the "
             "scene's dpi; 0 makes every dish one"},
    {"scale_bar", &TYPE_BOOL, FIELD(DishStyle, scale_bar), .initial = "true",
     .help = "Whether dishes have a scale bar"},
    {"points", &TYPE_BOOL, OPTIONAL_FIELD(DishStyle, points),
     .help = "Whether dishes show the particles or agents; by default the model decides"},
    {0},
};

static const Setting DISH_OPTIONS[] = {
    {"camera", &TYPE_GROUP, FIELD(DishOptions, camera), .members = CAMERA_POSE_SETTINGS,
     .help = "This panel's own view; what it leaves out follows the shot's camera"},
    {"scale_bar", &TYPE_BOOL, OPTIONAL_FIELD(DishOptions, scale_bar),
     .help = "Overrides style.scale_bar"},
    {"points", &TYPE_BOOL, OPTIONAL_FIELD(DishOptions, points), .help = "Overrides style.points"},
    {"image", &TYPE_BOOL, OPTIONAL_FIELD(DishOptions, image),
     .help = "Whether it is an image in a vector file, whatever style.image_above says"},
    {"frame", &TYPE_BOOL, FIELD(DishOptions, frame), .initial = "true",
     .help = "Whether a line runs round it"},
    {"explain", &TYPE_BOOL, FIELD(DishOptions, explain), .initial = "true",
     .help = "Whether it shows tracks, labels and the timeline's other overlays"},
    {"fill", &TYPE_BOOL, FIELD(DishOptions, fill), .initial = "false",
     .help = "Fills its cell rather than keeping the world's shape; a wrapping world repeats"},
    {0},
};

const PanelSpec DISH_SPEC = {
    .key = "dish",
    .help = "The world itself, as the camera sees it",
    .options = DISH_OPTIONS,
    .options_size = sizeof(DishOptions),
};
