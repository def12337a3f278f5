/* Simulating and painting the first scene on one thread, with no encoder. */
#include "bench/stopwatch.h"
#include "render/input.h"
#include "render/player.h"

#include <time.h>

enum { ROUNDS = 3 };

typedef struct {
    double directing, painting; /* CPU seconds a frame */
} FrameTime;

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static FrameTime play(const Scene *scene, Engine *engine)
{
    GError *error = NULL;
    g_autoptr(Player) player = player_new(scene, engine, (PlayerOptions){0}, &error);
    stop_on(error);
    const int64_t frames = scene_frames(scene).count;
    FrameTime cost = {0};
    for (int64_t frame = 0; frame < frames; frame++) {
        const double began = cpu_seconds();
        player_seek(player, rate_frame_time(scene->rate, frame), &error);
        stop_on(error);
        const double directed = cpu_seconds();
        player_picture(player, &error);
        stop_on(error);
        cost.directing += (directed - began) / (double)frames;
        cost.painting += (cpu_seconds() - directed) / (double)frames;
    }
    return cost;
}

int main(void)
{
    GError *error = NULL;
    g_autoptr(Scene) scene = input_load("scenes/figure1.yaml", NULL, &error);
    stop_on(error);
    g_autoptr(Engine) engine = engine_new(fastest_cpu(), 1);
    double directing[ROUNDS], painting[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const FrameTime cost = play(scene, engine);
        directing[round] = cost.directing * 1e3;
        painting[round] = cost.painting * 1e3;
    }
    const double simulated = median(directing, ROUNDS), painted = median(painting, ROUNDS);
    printf("scenes/figure1.yaml at 1080p on one thread, CPU ms a frame\n"
           "  simulating %.2f, painting %.2f, together %.2f\n",
           simulated, painted, simulated + painted);
    return 0;
}
