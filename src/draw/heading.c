#include "draw/heading.h"

#include "draw/kinds.h"
#include "draw/text.h"
#include "draw/values.h"

static double baseline(const Style *style)
{
    return 0.8 * MAX(style->letter_size, 1.15 * style->text_size);
}

double heading_height(const Style *style, const Panel *panel)
{
    const bool titled = panel->title ? panel->title[0] != '\0' : kind_of(panel)->title != NULL;
    const bool lettered = panel->letter && style->letters != LETTERS_NONE;
    return titled || lettered ? baseline(style) + 0.65 * style->text_size : 0;
}

char *heading_letter(const Style *style, const Panel *panel)
{
    if (!panel->letter || style->letters == LETTERS_NONE)
        return g_strdup("");
    return g_strdup_printf(style->letters == LETTERS_BRACKETED ? "(%s)" : "%s", panel->letter);
}

static char *title_of(const Slot *slot)
{
    const PanelKind *kind = kind_of(slot->panel);
    return slot->panel->title || !kind->title
               ? g_strdup(slot->panel->title ? slot->panel->title : "")
               : kind->title(slot);
}

static const char *clock_of(const Canvas *canvas, const Slot *slot)
{
    const PanelKind *kind = kind_of(slot->panel);
    if (kind != &DISH_PANEL && kind != &SWEEP_PANEL && kind != &GALLERY_PANEL)
        return "";
    if (slot->panel->time || canvas->page->printed)
        return "*t* = {exact_time}";
    return slot->view->info.dt < 0.1 ? "*t* = {time:2}" : "*t* = {time}";
}

char *heading_state(const Canvas *canvas, const Slot *slot)
{
    g_autofree char *title = title_of(slot);
    g_autofree char *words = g_strconcat(title, "\n", clock_of(canvas, slot), NULL);
    return values_fill(words, slot->view);
}

void heading_draw(const Canvas *canvas, const Slot *slot)
{
    const Style *style = canvas->style;
    const double em = style->text_size, y = slot->box.y + baseline(style);
    double left = slot->box.x, right = left + slot->box.width;
    Text text = {.size = em, .color = style->ink, .down = ALIGN_END, .view = slot->view};

    g_autofree char *letter = heading_letter(style, slot->panel);
    if (letter[0]) {
        Text initial = text;
        initial.markup = letter;
        initial.size = style->letter_size;
        initial.bold = style->letters != LETTERS_BRACKETED;
        left += text_draw(canvas, &initial, (Point){left, y}).width + 0.55 * em;
    }
    Text clock = text;
    clock.markup = clock_of(canvas, slot);
    clock.across = ALIGN_END;
    const double clock_width = text_measure(canvas, &clock, (Point){0}).width;
    if (clock.markup[0] && clock_width <= right - left)
        right -= text_draw(canvas, &clock, (Point){right, y}).width + 0.8 * em;

    g_autofree char *title = title_of(slot);
    text.markup = title;
    /* A long title drops its last clause if it is ours, then takes smaller type, and only then
       loses its end. */
    const double room = right - left;
    char *clause = slot->panel->title ? NULL : g_strrstr(title, ", ");
    if (clause && text_measure(canvas, &text, (Point){0}).width > room * 1.04)
        *clause = '\0';
    const double width = text_measure(canvas, &text, (Point){0}).width;
    if (width > room) {
        text.size = MAX(em * 0.99 * room / width, MIN(em, style->small_size));
        text.limit = room;
    }
    if (title[0] && room > em)
        text_draw(canvas, &text, (Point){left, y});
}
