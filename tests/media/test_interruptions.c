/* Signals, rivals and `--resume`, through the real program. Each run also writes to a pipe that is
   read only in part, which holds it at a known stage however fast or loaded the machine is. */
#include "media/studio.h"

#include <signal.h>
#include <string.h>

/* A line of hashes is some 40 bytes, so 3,000 are more than a pipe and two buffers hold. */
#define SCENE                                                                                      \
    "{world: {particles: 9}, layout: dish, size: 32x32, duration: 30s, fps: 100, speed: 0.001, "
#define LOSSLESS SCENE "video: {codec: ffv1, threads: 1}}"

/* Does `deed` while a render is held, after it has poured so many bytes into `pipe`. The render is
   $run, and the rest of the pipe is descriptor 3. */
static int hold(const char *options, const char *pipe, int bytes, const char *deed)
{
    return shell("mkfifo %s; env --default-signal tropism render s.yaml -q --threads 1 -o %s %s & "
                 "run=$!; exec 3< %s; head -c %d <&3 > /dev/null; rm %s; %s; wait $run",
                 pipe, pipe, options, pipe, bytes, pipe, deed)
        .status;
}

static void stop(int number, const char *options, const char *pipe, int bytes)
{
    assert_int_equal(hold(options, pipe, bytes, text_of("kill -%d $run", number)), 128 + number);
}

static int resumed_from(const char *options)
{
    const char *said = shell_ok("tropism render s.yaml --threads 1 --resume %s 2>&1", options);
    const char *frame = strstr(said, "from frame ");
    return frame ? (int)strtol(frame + strlen("from frame "), NULL, 10) : 0;
}

TEST(a_signal_at_any_stage_leaves_the_old_files_and_the_next_run_no_litter)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGKILL};
    /* On opening the outputs, among the frames, and when all is rendered but not yet in place. */
    static const struct {
        const char *options, *pipe;
        int bytes;
    } STAGES[] = {
        {"", "p.framehash", 0}, {"", "p.framehash", 100}, {"--to 1s --set sound=true", "p.wav", 1}};
    const char *outputs = "-o a.mp4 -o a.gif -o a.pdf -o a.tif";
    scratch_file("s.yaml", SCENE "}");
    shell_ok("for a in mp4 gif pdf tif; do echo old > a.$a; done");
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(STAGES); k++) {
            stop(SIGNALS[i], text_of("%s %s", STAGES[k].options, outputs), STAGES[k].pipe,
                 STAGES[k].bytes);
            assert_string_equal(shell_ok("cat a.*"), "old\nold\nold\nold\n");
        }
        if (SIGNALS[i] == SIGINT)
            assert_string_equal(folder_listing(), "a.gif a.mp4 a.pdf a.tif s.yaml ");
    }
    assert_contains(folder_listing(), ".tropism-");
    shell_ok("tropism render s.yaml --to 0.1s %s", outputs);
    assert_string_equal(folder_listing(), "a.gif a.mp4 a.pdf a.tif s.yaml ");
}

TEST(a_killed_render_resumes_to_the_same_film)
{
    scratch_file("s.yaml", LOSSLESS);
    shell_ok("tropism render s.yaml --threads 1 -o whole.mkv");
    static const struct {
        int signal;
        const char *options;
    } CASES[] = {{SIGKILL, "-o a.mkv"}, {SIGTERM, "-o a.mkv"}, {SIGINT, "-o a.mkv --resume"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        stop(CASES[i].signal, CASES[i].options, "p.framehash", 30000); /* past frame 750 */
        assert_in_range(resumed_from("-o a.mkv"), 600, 2999);
        assert_true(same_bytes("a.mkv", "whole.mkv"));
        assert_string_equal(folder_listing(), "a.mkv s.yaml whole.mkv ");
    }
}

TEST(two_runs_on_one_output_each_put_a_whole_film_there)
{
    scratch_file("s.yaml", LOSSLESS);
    assert_int_equal(hold("-o a.mkv", "p.framehash", 100,
                          "tropism render s.yaml --to 0.1s -o a.mkv && cp a.mkv rival.mkv; "
                          "cat <&3 > /dev/null"),
                     0);
    assert_string_equal(shell_ok("for a in rival a; do ffprobe -v error -count_packets -of csv=p=0 "
                                 "-show_entries stream=nb_read_packets $a.mkv; done"),
                        "10\n3000\n");
    assert_string_equal(folder_listing(), "a.mkv rival.mkv s.yaml ");
}
