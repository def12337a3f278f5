#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct Output {
    char *target;
    char *destination; /* the target with links followed; NULL if there is nothing to rename */
    char *scratch;
    FILE *stream;
};

static GMutex pending_lock;
static GSList *pending; /* the paths of the hidden files */

bool output_fail(const Output *output, int cause, GError **error)
{
    return fail_system(error, "%s: cannot write it: %s", output->target, g_strerror(cause));
}

static int open_beside(Output *output, const struct stat *existing)
{
    char *resolved = realpath(output->target, NULL);
    g_autofree char *destination = g_strdup(resolved ? resolved : output->target);
    free(resolved);
    g_autofree char *folder = g_path_get_dirname(destination);
    if (g_mkdir_with_parents(folder, 0777) != 0 || (existing && access(destination, W_OK) != 0))
        return -1;
    output->scratch = g_build_filename(folder, OUTPUT_SCRATCH_PREFIX "XXXXXX", NULL);
    g_mutex_lock(&pending_lock);
    const int descriptor = g_mkstemp_full(output->scratch, O_RDWR | O_CLOEXEC,
                                          existing ? (int)(existing->st_mode & 0777) | 0600 : 0666);
    if (descriptor >= 0) {
        pending = g_slist_prepend(pending, output->scratch);
        output->destination = g_steal_pointer(&destination);
    }
    g_mutex_unlock(&pending_lock);
    return descriptor;
}

Output *output_open(const char *target, GError **error)
{
    g_autoptr(Output) output = g_new0(Output, 1);
    output->target = g_strdup(target);
    struct stat status;
    const bool exists = stat(target, &status) == 0;
    const int descriptor = exists && !S_ISREG(status.st_mode)
                               ? open(target, O_WRONLY | O_CLOEXEC)
                               : open_beside(output, exists ? &status : NULL);
    if (descriptor >= 0)
        output->stream = fdopen(descriptor, "wb");
    if (output->stream)
        return g_steal_pointer(&output);
    output_fail(output, errno, error);
    return NULL;
}

static void forget(Output *output)
{
    g_mutex_lock(&pending_lock);
    pending = g_slist_remove(pending, output->scratch);
    g_mutex_unlock(&pending_lock);
    g_clear_pointer(&output->destination, g_free);
}

void output_free(Output *output)
{
    if (!output)
        return;
    if (output->stream)
        fclose(output->stream);
    if (output->destination)
        unlink(output->scratch);
    forget(output);
    g_free(output->scratch);
    g_free(output->target);
    g_free(output);
}

FILE *output_stream(Output *output)
{
    return output->stream;
}

const char *output_scratch_path(const Output *output)
{
    return output->scratch ? output->scratch : output->target;
}

const char *output_target(const Output *output)
{
    return output->target;
}

bool output_commit(Output *output, GError **error)
{
    FILE *stream = g_steal_pointer(&output->stream);
    const bool failed_earlier = ferror(stream);
    if (fclose(stream) != 0 || failed_earlier)
        return output_fail(output, errno ? errno : EIO, error);
    if (output->destination && rename(output->scratch, output->destination) != 0)
        return output_fail(output, errno, error);
    forget(output);
    return true;
}

bool output_write(const char *target, const void *bytes, size_t length, GError **error)
{
    g_autoptr(Output) output = output_open(target, error);
    if (!output)
        return false;
    fwrite(bytes, 1, length, output->stream);
    return output_commit(output, error);
}

/* A thread of its own takes the signals, so that it may use the lock, as a handler may not. */
static void *await_signal(void *signals)
{
    int number;
    sigwait(signals, &number);
    g_mutex_lock(&pending_lock);
    for (const GSList *path = pending; path; path = path->next)
        unlink(path->data);
    pthread_sigmask(SIG_UNBLOCK, signals, NULL);
    raise(number);
    return NULL;
}

void output_guard_signals(void)
{
    static const int ENDING[] = {SIGINT, SIGTERM, SIGHUP};
    static sigset_t signals;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(ENDING); i++) {
        struct sigaction action;
        sigaction(ENDING[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) /* as under nohup */
            sigaddset(&signals, ENDING[i]);
    }
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    g_thread_unref(g_thread_new("signals", await_signal, &signals));
}
