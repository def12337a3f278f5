/* A million slime agents on every CPU path, beside the scalar twin. */
#include "bench/stopwatch.h"
#include "model/slime/slime.h"

enum { MOST = 2 * CPU_PATH_COUNT, SETTLING = 48, STEPS_A_ROUND = 16 /* which holds one sort */ };

int main(void)
{
    const char *world = "{grid: 2048x2048, agents: 1000000, exclusion: false}";
    Runner runners[MOST];
    Contender contenders[MOST];
    int count = 0;
    for (CpuPath cpu = CPU_SCALAR; cpu < CPU_PATH_COUNT; cpu++)
        for (int threads = 1; threads <= 2 && cpu_supports(cpu); threads++, count++) {
            runners[count] = runner_new(&SLIME_MODEL, world, cpu, threads, SETTLING);
            contenders[count] = (Contender){runner_step, &runners[count]};
        }
    Timing times[MOST];
    race(contenders, count, STEPS_A_ROUND, times);
    puts("1,000,000 slime agents on 2048x2048 without exclusion, in million agent-steps a second");
    for (int i = 0; i < count; i++) {
        const int threads = engine_threads(runners[i].engine);
        printf("  %7s, %d thread%s: %.1f (%.1f a CPU second), %.1f times scalar\n",
               cpu_name(engine_cpu(runners[i].engine)), threads, threads > 1 ? "s" : "",
               1 / times[i].wall, 1 / times[i].cpu, times[0].wall / times[i].wall);
        runner_clear(&runners[i]);
    }
    return 0;
}
