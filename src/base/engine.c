#include "base/engine.h"

#include <stdatomic.h>

typedef struct {
    EngineTask *task;
    void *context;
    size_t count;
    atomic_size_t next;
    int joined, working; /* helpers, under the engine's lock */
} Run;

/* Threads sleep between runs. Spinning would take a core from the encoder. */
struct Engine {
    CpuPath cpu;
    int threads;
    GThread *helpers[MAX_THREADS];
    GMutex lock;
    GCond offered, finished;
    Run *run;
    bool closing;
};

static void work(Run *run, int worker)
{
    for (size_t task = run->next++; task < run->count; task = run->next++)
        run->task(run->context, task, worker);
}

static void *help(void *data)
{
    Engine *engine = data;
    g_mutex_lock(&engine->lock);
    while (!engine->closing) {
        Run *run = engine->run;
        if (!run || run->next >= run->count) {
            g_cond_wait(&engine->offered, &engine->lock);
            continue;
        }
        const int worker = ++run->joined;
        run->working++;
        g_mutex_unlock(&engine->lock);
        work(run, worker);
        g_mutex_lock(&engine->lock);
        if (--run->working == 0)
            g_cond_signal(&engine->finished);
    }
    g_mutex_unlock(&engine->lock);
    return NULL;
}

Engine *engine_new(CpuPath cpu, int threads)
{
    Engine *engine = g_new0(Engine, 1);
    engine->cpu = cpu;
    engine->threads = CLAMP(threads, 1, MAX_THREADS);
    g_mutex_init(&engine->lock);
    g_cond_init(&engine->offered);
    g_cond_init(&engine->finished);
    for (int i = 1; i < engine->threads; i++) /* a thread that cannot start only costs speed */
        engine->helpers[i] = g_thread_try_new("worker", help, engine, NULL);
    return engine;
}

void engine_free(Engine *engine)
{
    if (!engine)
        return;
    g_mutex_lock(&engine->lock);
    engine->closing = true;
    g_cond_broadcast(&engine->offered);
    g_mutex_unlock(&engine->lock);
    for (int i = 1; i < engine->threads; i++)
        if (engine->helpers[i])
            g_thread_join(engine->helpers[i]);
    g_cond_clear(&engine->offered);
    g_cond_clear(&engine->finished);
    g_mutex_clear(&engine->lock);
    g_free(engine);
}

CpuPath engine_cpu(const Engine *engine)
{
    return engine->cpu;
}

int engine_threads(const Engine *engine)
{
    return engine->threads;
}

static bool offer(Engine *engine, Run *run)
{
    g_mutex_lock(&engine->lock);
    const bool idle = !engine->run;
    if (idle)
        engine->run = run;
    g_mutex_unlock(&engine->lock);
    if (idle)
        g_cond_broadcast(&engine->offered);
    return idle;
}

void engine_run(Engine *engine, size_t count, EngineTask *task, void *context)
{
    Run run = {.task = task, .context = context, .count = count};
    const bool shared = engine->threads > 1 && count > 1 && offer(engine, &run);
    work(&run, 0);
    if (!shared)
        return;
    g_mutex_lock(&engine->lock);
    while (run.working > 0)
        g_cond_wait(&engine->finished, &engine->lock);
    engine->run = NULL;
    g_mutex_unlock(&engine->lock);
}
