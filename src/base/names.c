#include "base/names.h"

#include <glib.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

static char *plain_spelling(const char *name)
{
    GString *plain = g_string_new(NULL);
    for (; *name; name++)
        if (!strchr(" -_", *name))
            g_string_append_c(plain, g_ascii_tolower(*name));
    g_string_replace(plain, "colour", "color", 0);
    g_string_replace(plain, "centred", "centered", 0);
    g_string_replace(plain, "centre", "center", 0);
    g_string_replace(plain, "grey", "gray", 0);
    return g_string_free(plain, FALSE);
}

bool name_equal(const char *a, const char *b)
{
    if (g_ascii_tolower(*a) != g_ascii_tolower(*b))
        return false;
    g_autofree char *plain_a = plain_spelling(a);
    g_autofree char *plain_b = plain_spelling(b);
    return strcmp(plain_a, plain_b) == 0;
}

int name_find(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (name_equal(names[i], name))
            return i;
    return -1;
}

/* Insertions, deletions, substitutions and swaps of neighbours. */
static int edit_distance(const char *a, const char *b)
{
    const int rows = (int)strnlen(a, LONGEST_NAME), columns = (int)strnlen(b, LONGEST_NAME);
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= rows; i++)
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const int differs = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            cost[i][j] = MIN(cost[i - 1][j - 1] + differs, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

char *name_advice(const char *const *names, const char *name)
{
    const char *nearest = NULL;
    int least = (int)(strnlen(name, LONGEST_NAME) + 1) / 3 + 1;
    for (int i = 0; names[i]; i++) {
        const int distance = edit_distance(names[i], name);
        if (distance < least) {
            least = distance;
            nearest = names[i];
        }
    }
    if (nearest)
        return g_strdup_printf("did you mean '%s'?", nearest);
    GString *advice = g_string_new(names[0] ? "expected " : "there is none to choose from");
    for (int i = 0; names[i]; i++)
        g_string_append_printf(advice, "%s%s",
                               i == 0         ? ""
                               : names[i + 1] ? ", "
                                              : " or ",
                               names[i]);
    return g_string_free(advice, FALSE);
}
