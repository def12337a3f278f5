#include "draw/caption.h"

#include "base/version.h"
#include "draw/heading.h"
#include "draw/kinds.h"
#include "draw/look.h"
#include "draw/text.h"
#include "draw/values.h"
#include "scene/code.h"
#include "scene/sheet.h"

#include <string.h>

/* In ems: the longest line that reads well, and the room for ink above the capitals and below the
   last baseline. */
static const double MEASURE = 62, ABOVE = 0.4, BELOW = 0.35;

/* Whether a line may not break at this space: round `=`, or between a number and a variable. */
static bool binds(const char *space)
{
    return space[-1] == '=' || space[1] == '=' || (g_ascii_isdigit(space[-1]) && space[1] == '*');
}

static void append_sentence(GString *caption, const char *markup, const View *view)
{
    if (!markup || !markup[0])
        return;
    g_autofree char *filled = values_fill(markup, view);
    if (caption->len > 0 && !g_str_has_suffix(caption->str, "\u00A0"))
        g_string_append_c(caption, ' ');
    for (const char *at = filled; *at; at++)
        if (*at == ' ' && at > filled && binds(at))
            g_string_append(caption, "\u00A0");
        else
            g_string_append_c(caption, *at);
}

static void append_title(GString *caption, const Frame *frame)
{
    const Caption *asked = &frame->shot->design.caption;
    const char *title = asked->title         ? asked->title
                        : frame->shot->title ? frame->shot->title
                                             : frame->views->world->title;
    g_autoptr(GString) lead = g_string_new(asked->label);
    if (title && title[0])
        g_string_append_printf(lead, "%s%s", lead->len > 0 ? " | " : "", title);
    g_strstrip(lead->str);
    if (!lead->str[0])
        return;
    const bool ended = strchr(".?!", lead->str[strlen(lead->str) - 1]) != NULL;
    g_autofree char *bold = g_strdup_printf("**%s%s**", lead->str, ended ? "" : ".");
    append_sentence(caption, bold, frame->views);
}

static char *describe(const Slot *slot, bool introduced)
{
    const PanelKind *kind = kind_of(slot->panel);
    if (slot->panel->caption)
        return g_strdup(slot->panel->caption);
    if (kind != &DISH_PANEL)
        return kind->describe ? kind->describe(slot) : NULL;
    if (introduced)
        return g_strdup(slot->panel->within ? "A closer view of the boxed region."
                                            : "The same world at *t* = {time}.");
    g_autofree char *world = look_of(slot->view->world->model)->describe(slot->view);
    return g_strconcat(world, slot->panel->inset ? " The inset enlarges the boxed region." : "",
                       NULL);
}

static bool shown_before(const Layout *layout, const Panel *panel)
{
    for (const Panel *earlier = layout->panels; earlier < panel; earlier++)
        if (earlier->world == panel->world && panel_is(earlier, DISH_SPEC.key))
            return true;
    return false;
}

static void append_panels(GString *caption, const Frame *frame, const Layout *layout)
{
    const Style *style = &frame->shot->design.style;
    for (const Panel *panel = layout->panels; panel < layout->panels + layout->count; panel++) {
        const Slot slot = {.panel = panel, .view = &frame->views[panel->view]};
        g_autofree char *words = describe(&slot, shown_before(layout, panel));
        g_autofree char *letter = heading_letter(style, panel);
        if (words && words[0] && letter[0]) {
            g_autofree char *mark = g_strdup_printf(
                style->letters == LETTERS_BRACKETED ? "%s\u00A0" : "**%s**,\u00A0", letter);
            append_sentence(caption, mark, slot.view);
        }
        append_sentence(caption, words, slot.view);
    }
}

/* It shows no run, so it says nothing of which worlds the figure holds. */
static bool is_note(const Panel *panel)
{
    const PanelKind *kind = kind_of(panel);
    return kind == &LEGEND_PANEL || kind == &TEXT_PANEL || kind == &BLANK_PANEL;
}

/* NULL if there is to be no such line. One code could not stand for a figure of several worlds. */
static char *code_line(const Frame *frame, const Layout *layout)
{
    const View *view = frame->views;
    for (size_t i = 0; i < layout->count; i++)
        if (layout->panels[i].world != view->world && !is_note(&layout->panels[i]))
            return NULL;
    if (!frame->shot->design.caption.code)
        return NULL;
    g_autofree char *code = code_write(view->world->model, view->params, NULL);
    if (!code)
        return g_strdup_printf("Revision %d. This world reads a file, so it has no code.",
                               view->revision);
    g_autofree char *escaped = text_escape(code);
    g_autofree char *warning =
        g_strdup_printf(" The code starts from %s, so it does not give this picture.",
                        view->info.affinity ? "the gas" : "the first step");
    return g_strdup_printf("World code\u00A0%s, revision\u00A0%d.%s", escaped, view->revision,
                           view->edited ? warning : "");
}

static char *body_text(const Frame *frame, const Layout *layout)
{
    GString *caption = g_string_new(NULL);
    append_title(caption, frame);
    if (frame->shot->design.caption.text)
        append_sentence(caption, frame->shot->design.caption.text, frame->views);
    else
        append_panels(caption, frame, layout);
    return g_string_free(caption, FALSE);
}

char *caption_text(const Frame *frame, const Layout *layout)
{
    g_autofree char *body = body_text(frame, layout);
    g_autofree char *code = code_line(frame, layout);
    return g_strjoin("\n", body, code, NULL);
}

GBytes *caption_state(const Frame *frame, const Layout *layout)
{
    const View *view = frame->views;
    g_autofree char *body = body_text(frame, layout);
    GString *state = g_string_new(body);
    g_string_append_printf(state, "\n%d %d", view->revision, view->edited);
    g_string_append_len(state, view->params, (gssize)view->world->model->params_size);
    return g_string_free_to_bytes(state);
}

/* A sheet's methods are those of its first dish, so the other worlds are given by their codes. */
static void append_codes(GString *methods, const Frame *frame, const Panel *panel)
{
    if (kind_of(panel) != &SWEEP_PANEL && kind_of(panel) != &GALLERY_PANEL)
        return;
    const Sheet *sheet = panel->options;
    g_string_append(
        methods,
        " These values are those of the first dish. Row by row, the dishes have the world codes");
    for (int i = 0; i < sheet->count; i++) {
        g_autofree char *code = values_fill("{code}", &frame->views[sheet->cells[i].view]);
        g_string_append_printf(methods, " %s%c", code, i + 1 < sheet->count ? ',' : '.');
    }
}

char *caption_methods(const Frame *frame, const Layout *layout)
{
    GString *methods = g_string_new(NULL);
    g_autoptr(GHashTable) described = g_hash_table_new(NULL, NULL);
    for (const Panel *panel = layout->panels; panel < layout->panels + layout->count; panel++) {
        if (is_note(panel) || !g_hash_table_add(described, (World *)panel->world))
            continue;
        const View *view = &frame->views[panel->view];
        g_autofree char *words = look_of(panel->world->model)->methods(view);
        g_autofree char *filled = values_fill(words, view);
        g_string_append_printf(methods, "%s%s", methods->len > 0 ? "\n\n" : "", filled);
        if (view->edited)
            g_string_append(methods, " The world was edited as it ran, and these are its values at "
                                     "the moment shown.");
        append_codes(methods, frame, panel);
    }
    if (!strstr(methods->str, "Tropism"))
        g_string_append(methods, " Simulated and drawn with Tropism " TROPISM_VERSION ".");
    return g_string_free(methods, FALSE);
}

/* Returns the height that it takes; draws only if `box` has one. */
static double set_caption(const Canvas *canvas, const char *body, const char *code, double size,
                          Box box, double seam)
{
    Box (*const set)(const Canvas *, const Text *, Point) =
        box.height > 0 ? text_draw : text_measure;
    const int columns = (int)ceil(box.width / (MEASURE * canvas->style->caption_size));
    const double gutter = MAX(2 * canvas->style->caption_size, 1.2 * canvas->style->gap);
    const double pitch = columns == 2 && seam > 0 ? seam : (box.width + gutter) / columns;
    Text text = {body,
                 size,
                 canvas->style->ink,
                 .columns = columns,
                 .pitch = pitch,
                 .wrap = MIN(pitch - gutter, box.width - (columns - 1) * pitch)};
    double y = box.y + ABOVE * size;
    y += set(canvas, &text, (Point){box.x, y}).height;
    if (code) {
        text = (Text){code, size, canvas->style->muted, .wrap = box.width};
        y += 0.85 * size;
        y += set(canvas, &text, (Point){box.x, y}).height;
    }
    return y + BELOW * size - box.y;
}

/* The shot's views before anything has been run, with numbers as wide as they are likely to get. */
static View *blank_views(const Shot *shot, const Snapshot *nothing, Sample *sample)
{
    for (int s = 0; s < MAX_SPECIES; s++)
        for (int i = 0; i < MAX_STATISTICS; i++)
            sample->measures.at[i][s] = 1000;
    View *views = g_new(View, shot->cast.views->len);
    for (guint i = 0; i < shot->cast.views->len; i++) {
        const World *world = g_array_index(shot->cast.views, ViewPlan, i).world;
        views[i] = (View){world,
                          world->params,
                          world->info,
                          .time = 100,
                          .before = nothing,
                          .after = nothing,
                          .camera = camera_home(world->info.space),
                          .window = world->info.stats_window,
                          .samples = sample,
                          .sample_count = 1};
    }
    return views;
}

double caption_height(const Canvas *canvas, const Shot *shot, const Layout *layout, double width,
                      double seam)
{
    const Snapshot nothing = {0};
    Sample sample = {0};
    g_autofree View *views = blank_views(shot, &nothing, &sample);
    g_autofree Study *studies = g_new0(Study, shot->cast.studies->len + 1);
    views->edited = shot->timeline.cue_count > 0;
    const Frame frame = {.shot = shot, .views = views, .studies = studies};
    g_autofree char *body = body_text(&frame, layout);
    g_autofree char *code = code_line(&frame, layout);
    return set_caption(canvas, body, code, canvas->style->caption_size, (Box){.width = width},
                       seam) +
           canvas->pixel;
}

void caption_draw(const Canvas *canvas, const Layout *layout, Box box, double seam)
{
    g_autofree char *body = body_text(canvas->frame, layout);
    g_autofree char *code = code_line(canvas->frame, layout);
    double size = canvas->style->caption_size;
    while (size > 0.6 * canvas->style->caption_size &&
           set_caption(canvas, body, code, size, (Box){.width = box.width}, seam) > box.height)
        size *= 0.97;
    set_caption(canvas, body, code, size, box, seam);
}
