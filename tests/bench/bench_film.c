/* Whole processes side by side: the first scene against x264 alone, matplotlib and Manim. */
#include "bench/stopwatch.h"
#include "support/fixture.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define RENDER "tropism render \"$REPOSITORY/scenes/figure1.yaml\" -q --no-cache "
#define AT_CRF_18 RENDER "--set video.crf=18 -o film.mp4 "
#define ZOOMING                                                                                    \
    "--set duration=10s --set timeline.2='{at: 0s, over: 10s, ease: linear, camera: {zoom: 5}}'"
/* ffmpeg reads the very frames that Tropism encodes, from the page cache. */
#define X264(frames)                                                                               \
    "ffmpeg -v error -y -f rawvideo -pix_fmt yuv420p -s 1920x1080 -r 60 -i " frames                \
    " -c:v libx264 -preset veryfast -crf 18 alone.mp4"
#define LOSSLESS(options, frames)                                                                  \
    RENDER options " --set sound=false --set video.crf=0 --set video.preset=ultrafast -o raw.mp4 " \
                   "&& ffmpeg -v error -i raw.mp4 -f rawvideo " frames

enum { ROUNDS = 3 };
typedef enum {
    ALONE,
    SILENT,
    SOUND,
    ZOOM_ALONE,
    ZOOM,
    FULL,
    DRAFT,
    MATPLOTLIB,
    ENTRANT_COUNT
} Entrant;

static const struct {
    const char *command;
    int frames; /* 0 if it prints its own rate */
} ENTRANTS[] = {
    [ALONE] = {X264("all.yuv"), 1200},
    [SILENT] = {AT_CRF_18 "--set sound=false", 1200},
    [SOUND] = {AT_CRF_18, 1200},
    [ZOOM_ALONE] = {X264("zoom.yuv"), 600},
    [ZOOM] = {AT_CRF_18 "--set sound=false " ZOOMING, 600},
    [FULL] = {RENDER "-o film.mp4", 1200},
    [DRAFT] = {RENDER "--draft -o film.mp4", 1200},
    [MATPLOTLIB] =
        {"/usr/bin/python3 \"$REPOSITORY/tests/bench/peers/matplotlib_figure.py\" peer.mp4", 0},
};

static double frames_a_second(Entrant entrant)
{
    const int64_t began = g_get_monotonic_time();
    const char *out = shell_ok("%s", ENTRANTS[entrant].command);
    const double seconds = (double)(g_get_monotonic_time() - began) / 1e6;
    return ENTRANTS[entrant].frames > 0 ? ENTRANTS[entrant].frames / seconds
                                        : g_ascii_strtod(out, NULL);
}

/* In a child, whose children's peak is then this command's alone. */
static void print_peak_memory(const char *label, const char *command)
{
    fflush(stdout);
    if (fork() == 0) {
        shell_ok("%s", command);
        struct rusage usage;
        getrusage(RUSAGE_CHILDREN, &usage);
        printf("  %-44s %6.0f MB\n", label, (double)usage.ru_maxrss * 1024 / 1e6);
        fflush(stdout);
        _exit(0);
    }
    wait(NULL);
}

static void print_rate(const char *label, double rate, double baseline, const char *baseline_name)
{
    printf("  %-44s %6.1f fps  %5.2f x %s\n", label, rate, rate / baseline, baseline_name);
}

int main(void)
{
    fixture_begin(NULL);
    shell_ok(LOSSLESS("", "all.yuv"));
    shell_ok("rm raw.mp4; " LOSSLESS(ZOOMING, "zoom.yuv"));
    double rounds[ENTRANT_COUNT][ROUNDS], rate[ENTRANT_COUNT];
    for (int round = 0; round < ROUNDS; round++)
        for (Entrant entrant = 0; entrant < ENTRANT_COUNT; entrant++)
            rounds[entrant][round] = frames_a_second(entrant);
    for (Entrant entrant = 0; entrant < ENTRANT_COUNT; entrant++)
        rate[entrant] = median(rounds[entrant], ROUNDS);
    printf("scenes/figure1.yaml at 1080p60, veryfast, CRF 18; medians of %d\n", ROUNDS);
    print_rate("x264 alone", rate[ALONE], rate[ALONE], "x264");
    print_rate("without sound", rate[SILENT], rate[ALONE], "x264");
    print_rate("with sound", rate[SOUND], rate[ALONE], "x264");
    print_rate("zooming throughout", rate[ZOOM], rate[ZOOM_ALONE], "x264 on those frames");
    print_rate("with sound", rate[SOUND], rate[MATPLOTLIB], "matplotlib");
    const Outcome manim =
        shell("manim -qh --disable_caching --progress_bar none -v ERROR "
              "\"$REPOSITORY/tests/bench/peers/manim_dish.py\" Dish | grep -E '^[0-9.]+$'");
    if (manim.status == 0)
        print_rate("with sound", rate[SOUND], g_ascii_strtod(manim.out, NULL),
                   "Manim, the dish alone");
    else
        puts("  Manim is not on PATH, so it is left out");
    print_rate("--draft, in frames of the full film", rate[DRAFT], rate[FULL], "the full film");
    print_peak_memory("peak memory, 20 s", RENDER "-o film.mp4");
    print_peak_memory("peak memory, 200 s", RENDER "--set duration=200s -o film.mp4");
    return fixture_end(NULL);
}
