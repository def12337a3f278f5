/* Input past a limit is refused before it can cost memory or time. */
#include "support/scenes.h"

/* The cap on processor time is far above the need. It only ends a run that has missed the limit. */
static void assert_refused_under_caps(const char *arguments, const char *message)
{
    /* AddressSanitizer cannot start under a limit on addresses. */
    const bool cappable = shell("ulimit -v 1000000; tropism --version").status == 0;
    const Outcome outcome = shell("%s ulimit -t 30; tropism render --threads 1 %s -o a.mp4",
                                  cappable ? "ulimit -v 1000000;" : "", arguments);
    assert_contains(outcome.err, message);
    assert_int_equal(outcome.status, 2);
}

static void assert_scene_refused(const char *yaml, const char *message)
{
    scratch_file("s.yaml", yaml);
    assert_refused_under_caps("s.yaml", message);
}

/* Any # in the part becomes its number. */
static const char *repeated(const char *part, int times)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < times; i++)
        for (const char *c = part; *c; c++)
            if (*c == '#')
                g_string_append_printf(text, "%d", i);
            else
                g_string_append_c(text, *c);
    return text_of("%s", text->str);
}

TEST(numbers_past_their_limits)
{
    static const char *const CASES[][2] = {
        {"hunters --set world.particles=20000001", "20,000,000"},
        {"classic-page --set world.particles=20000001", "20,000,000"},
        {"slime-rivals --set world.agents=20000001", "limit of 20000000"},
        {"slime-rivals --set world.grid=16384x16384", "limit of 20000000"},
        {"eden --set world.founders='{genome: grazer, count: 20000001}'", "20000000"},
        {"slime-mesh --set world.species=27", "to 26"},
        {"slime-mesh --set world.grid=16385x8", "16384"},
        {"eden --set world.grid=64x16385", "16384"},
        {"hunters --size 16386x2", "16384"},
        {"hunters --size 2000x10mm", "16384"},
        {"hunters --set duration=24:00:01", "24 hours"},
        {"hunters --fps 1001", "1000 fps"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_refused_under_caps(CASES[i][0], CASES[i][1]);
}

TEST(files_past_their_limits)
{
    assert_scene_refused(text_of("world: hunters\n%s", repeated("\n", MAX_FILE_BYTES)), "4 MB");
    assert_refused_under_caps("hunters --set world=/dev/zero", "/dev/zero");
    assert_scene_refused(text_of("world: %s", repeated("[", 1000000)), "limit of 32 levels");
    assert_scene_refused(text_of("world: [%s]", repeated("0,", MAX_NODES)), "1,000,000 nodes");
    assert_scene_refused(repeated("key#: 0\n", MAX_KEYS + 1), "4096 keys");
}

TEST(small_files_that_would_grow_past_a_limit)
{
    g_autoptr(GString) bomb = g_string_new("a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n");
    for (int level = 1; level < 12; level++)
        g_string_append_printf(bomb, "a%d: &a%d [%s]\n", level, level,
                               repeated(text_of("*a%d, ", level - 1), 10));
    assert_scene_refused(bomb->str, "1,000,000 nodes");
    assert_scene_refused("world: &loop {affinity: *loop}", "names no anchor that ends before it");
    assert_scene_refused("shots: [s.yaml]", "includes itself");

    scratch_file("many.yaml", text_of("shots: [%s]", repeated("hunters, ", 100)));
    assert_scene_refused(text_of("shots: [%s]", repeated("many.yaml, ", 100)), "1000 shots");
    scratch_file("long.yaml", text_of("world: hunters\ntimeline: [%s]",
                                      repeated("{at: 1s, set: {force: #}}, ", 5000)));
    assert_scene_refused(text_of("shots: [%s]", repeated("long.yaml, ", 1000)), "256 MB");
}

TEST(check_estimates_grow_with_the_work)
{

    const char *const OPTIONS[] = {"", "--size 4k",
                                   "--set world.particles=100000 --set world.rmax=0.01",
                                   "--set duration=20s"};
    double seconds[G_N_ELEMENTS(OPTIONS)], megabytes[G_N_ELEMENTS(OPTIONS)];
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONS); i++) {
        g_auto(GStrv) words = g_strsplit(
            shell_ok("tropism check hunters --set layout=dish --set speed=0 %s | grep film",
                     OPTIONS[i]),
            " ", 0);
        assert_string_equal(words[7], "s");
        seconds[i] = g_ascii_strtod(words[6], NULL);
        megabytes[i] = g_ascii_strtod(words[12], NULL) * (words[13][0] == 'G' ? 1000 : 1);
    }
    assert_near(seconds[1] / seconds[0], 4, 0.5);
    assert_true(megabytes[1] > 3 * megabytes[0]);
    assert_true(seconds[2] > seconds[0] && megabytes[2] > megabytes[0]);
    assert_near(seconds[3] / seconds[0], 2, 0.2);
    assert_near(megabytes[3], megabytes[0], 0);
}

TEST(check_warns_when_a_step_is_quadratic)
{
    scratch_file("dense.yaml", "particles: 200000\nrmax: 0.25\n");
    assert_contains(
        shell("tropism check dense.yaml").err,
        "dense.yaml:2:7: warning: with this rmax each particle meets about 39000 others");
    assert_contains(shell("tropism check classic-page --set world.particles=2000000").err,
                    "lower radius");
    scratch_file("later.yaml",
                 "world: {particles: 20000, rmax: 0.02}\ntimeline:\n- {at: 1s, set: {rmax: 0.5}}");
    assert_contains(shell("tropism check later.yaml").err,
                    "later.yaml:3:3: warning: with this rmax");
    shell_ok("tropism check --strict dense.yaml --set world.rmax=0.01");
}
