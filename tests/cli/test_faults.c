/* Bad usage and failures: one message, the right status, and no file lost. */
#include "support/scenes.h"

#include <signal.h>
#include <string.h>

static void assert_fails(const char *command, int status, const char *message)
{
    const Outcome outcome = shell("%s", command);
    assert_contains(outcome.err, message);
    assert_int_equal(outcome.status, status);
    assert_ptr_equal(strchr(outcome.err, '\n'), outcome.err + strlen(outcome.err) - 1);
}

TEST(bad_usage_is_status_two)
{
    assert_fails("tropism rendr hunters", 2, "did you mean 'render'?");
    assert_fails("tropism render hunters --drfat", 2, "did you mean '--draft'?");
    assert_fails("tropism render", 2, "too few arguments");
    assert_fails("tropism render hunters --set fps", 2, "expected KEY=VALUE");
    assert_fails("tropism render hunters --set world.rmax=2", 2,
                 "--set world.rmax: rmax: expected a number");
    assert_fails("tropism render hunters --threads 0", 2, "--threads");
    assert_fails("tropism sim hunters --steps 1.5", 2, "--steps");
    assert_fails("TROPISM_CPU=mmx tropism sim hunters", 2, "TROPISM_CPU");
}

TEST(bad_input_is_refused_before_anything_is_written)
{
    scratch_file("ragged.yaml", "affinity:\n- [1, 0]\n- [1]\n");
    assert_fails("tropism render ragged.yaml", 2, "ragged.yaml:3:3:");
    assert_fails("tropism render tp1.life.AAAA.12345678", 2, "damaged");
    assert_fails("tropism render hunters --size 641x360 -o a.png -o a.mp4", 2, "even");
    assert_fails("tropism render hunters -o a.png -o a.avi", 2, "a.avi");
    assert_fails("tropism render hunters -o a.png -o ./a.png", 2, "named twice");
    assert_fails("tropism render hunters -o a.png -o ragged.yaml/a.mp4", 3, "cannot write it");
    assert_fails("tropism render hunters -o a.png --stats ragged.yaml/a.csv", 3, "cannot write it");
    assert_string_equal(shell_ok("ls -A"), "ragged.yaml\n");
}

TEST(an_output_never_overwrites_an_input)
{
    const char *start = "species,x,y\nA,0.5,0.5\n";
    scratch_file("start.csv", start);
    scratch_file("w.yaml", "initial: start.csv\n");
    assert_fails("ln -s start.csv link.csv; tropism sim w.yaml --state link.csv", 2,
                 "will not write over it");
    assert_string_equal(read_text("start.csv"), start);
    shell_ok("tropism render w.yaml -q --size 64x64 --set layout=dish -o a.png");
    assert_fails("tropism render a.png -o a.png", 2, "will not write over it");
    assert_fails("tropism render a.png", 2, "-o");
}

TEST(an_interrupted_render_leaves_the_old_file_and_no_litter)
{
    const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        scratch_file("out/film.mp4", "the old film");
        const Outcome outcome = shell("env --default-signal tropism render hunters -q --size "
                                      "320x180 --set duration=1h -o out/film.mp4 & "
                                      "for i in $(seq 600); do find out -name '.*' -size +0 | grep "
                                      "-q . && break; sleep 0.05; done; kill -%d $!; wait $!",
                                      signals[i]);
        assert_int_equal(outcome.status, 128 + signals[i]);
        assert_string_equal(read_text("out/film.mp4"), "the old film");
        if (signals[i] != SIGKILL)
            assert_string_equal(shell_ok("ls -A out"), "film.mp4\n");
    }
}

TEST(a_full_disk_or_a_size_limit_is_status_three)
{
    scratch_file("state.csv", "old");
    assert_fails("ulimit -f 8; tropism sim hunters --steps 0 --state state.csv", 3,
                 "File too large");
    assert_string_equal(read_text("state.csv"), "old");
    assert_fails("tropism sim hunters --steps 0 --state /dev/full", 3, "No space left");
    assert_fails("tropism world list > /dev/full", 3, "standard output");
}

TEST(a_world_that_blows_up_names_the_step_and_keeps_the_old_output)
{
    scratch_file("film.framehash", "old");
    scratch_file("s.yaml",
                 SMALL_WORLD "size: 64x64\nlayout: dish\nfps: 2\nspeed: 20 steps/s\ntimeline: "
                             "[{at: 1s, set: {force: 1e6, half_life: 100s}}]");
    assert_fails("tropism render s.yaml -q -o film.framehash", 2, "at step 2");
    assert_string_equal(read_text("film.framehash"), "old");
}
