/* Markup as plain text and as LaTeX. */
#include "draw/markup.h"
#include "draw/text.h"
#include "draw/values.h"

#include <string.h>

static GArray *spans_of(const char *markup, const Frame *frame)
{
    g_autofree char *filled = frame ? values_fill(markup, frame->views) : g_strdup(markup);
    return markup_parse(filled);
}

/* "10^{3}" must not become "103", so numbers take Unicode's small figures and other superscripts
   keep their sign. */
static void append_plain_script(GString *plain, const Span *span)
{
    static const char *const SMALL[][11] = {
        [SCRIPT_SUB] = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉", "₋"},
        [SCRIPT_SUPER] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "⁻"}};
    if (!g_regex_match_simple("^[-\u2212]?[0-9]+$", span->text, 0, 0)) {
        g_string_append_printf(plain, "%s%s", span->level == SCRIPT_SUPER ? "^" : "", span->text);
        return;
    }
    for (const char *at = span->text; *at; at = g_utf8_next_char(at))
        g_string_append(plain, SMALL[span->level][g_ascii_isdigit(*at) ? *at - '0' : 10]);
}

char *text_plain(const char *markup, const Frame *frame)
{
    g_autoptr(GArray) spans = spans_of(markup, frame);
    GString *plain = g_string_new(NULL);
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        if (span->level != SCRIPT_NONE && (i == 0 || span[-1].level != span->level))
            append_plain_script(plain, span);
        else
            g_string_append(plain, span->text);
    }
    g_string_replace(plain, "\u00A0", " ", 0); /* so that a search finds "5 s" */
    return g_string_free(plain, FALSE);
}

/* What LaTeX would read as a command or a ligature, or cannot set without a package. */
static const struct {
    gunichar sign;
    const char *latex;
} LATEX_SIGNS[] = {
    {'#', "\\#"},
    {'$', "\\$"},
    {'%', "\\%"},
    {'&', "\\&"},
    {'_', "\\_"},
    {'{', "\\{"},
    {'}', "\\}"},
    {'\\', "\\textbackslash{}"},
    {'^', "\\textasciicircum{}"},
    {'~', "\\textasciitilde{}"},
    {'<', "\\textless{}"},
    {'>', "\\textgreater{}"},
    {'|', "\\textbar{}"},
    {'[', "{[}"},
    {']', "{]}"},
    {'`', "\\textasciigrave{}"},
    {0xA0, "~"},
    {0x2009, "\\,"},
    {0x202F, "\\,"},
    {0xB0, "\\ensuremath{^\\circ}"},
    {0xB1, "\\ensuremath{\\pm}"},
    {0xB7, "\\ensuremath{\\cdot}"},
    {0xD7, "\\ensuremath{\\times}"},
    {0x2013, "--"},
    {0x2014, "---"},
    {0x2190, "\\ensuremath{\\leftarrow}"},
    {0x2192, "\\ensuremath{\\rightarrow}"},
    {0x2211, "\\ensuremath{\\sum}"},
    {0x2212, "\\ensuremath{-}"},
    {0x221A, "\\ensuremath{\\surd}"},
    {0x221E, "\\ensuremath{\\infty}"},
    {0x2248, "\\ensuremath{\\approx}"},
    {0x2260, "\\ensuremath{\\neq}"},
    {0x2264, "\\ensuremath{\\leq}"},
    {0x2265, "\\ensuremath{\\geq}"},
};

/* LaTeX has no command for the Greek letters that look like Latin ones. */
static void append_latex_greek(GString *latex, gunichar letter, const char *name)
{
    static const char LOOKALIKES[] = "AB--EZH-IK-MN-O-P--T--X--";
    if (strcmp(name, "omicron") == 0)
        g_string_append_c(latex, 'o');
    else if (g_ascii_isupper(name[0]) && LOOKALIKES[letter - 0x391] != '-')
        g_string_append_c(latex, LOOKALIKES[letter - 0x391]);
    else
        g_string_append_printf(latex, "\\ensuremath{\\%s}", name);
}

static void append_latex_text(GString *latex, const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar sign = g_utf8_get_char(at);
        size_t i = 0;
        while (i < G_N_ELEMENTS(LATEX_SIGNS) && LATEX_SIGNS[i].sign != sign)
            i++;
        if (i < G_N_ELEMENTS(LATEX_SIGNS))
            g_string_append(latex, LATEX_SIGNS[i].latex);
        else if (markup_greek_name(sign))
            append_latex_greek(latex, sign, markup_greek_name(sign));
        else if (sign == '-' && at[1] == '-')
            g_string_append(latex, "-{}");
        else
            g_string_append_unichar(latex, sign);
    }
}

static void append_latex_span(GString *latex, const Span *span)
{
    const bool variable = span->math && g_regex_match_simple("^[A-Za-z]+$", span->text, 0, 0);
    const char *const commands[] = {
        span->level == SCRIPT_SUB     ? "\\textsubscript"
        : span->level == SCRIPT_SUPER ? "\\textsuperscript"
                                      : NULL,
        span->bold ? "\\textbf" : NULL,
        variable                                                          ? "\\ensuremath"
        : span->italic && !markup_greek_name(g_utf8_get_char(span->text)) ? "\\textit"
                                                                          : NULL,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (commands[i])
            g_string_append_printf(latex, "%s{", commands[i]);
    append_latex_text(latex, span->text);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (commands[i])
            g_string_append_c(latex, '}');
}

char *text_latex(const char *markup, const Frame *frame)
{
    g_autoptr(GArray) spans = spans_of(markup, frame);
    GString *latex = g_string_new(NULL);
    for (guint i = 0; i < spans->len; i++)
        append_latex_span(latex, &g_array_index(spans, Span, i));
    return g_string_free(latex, FALSE);
}
