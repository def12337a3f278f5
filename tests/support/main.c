/* The main of every test program. An argument picks tests by name, with * as a wildcard. */
#include "support/fixture.h"

#include <locale.h>

enum { MAX_TESTS = 512 };

static struct CMUnitTest tests[MAX_TESTS];
static size_t test_count;

void test_add(const char *name, CMUnitTestFunction test)
{
    g_assert(test_count < MAX_TESTS);
    tests[test_count++] = (struct CMUnitTest){name, test, fixture_begin, fixture_end, NULL};
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests(argv[0], tests, test_count, NULL, NULL) != 0;
}
