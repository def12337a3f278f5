/* libFuzzer's entry points. FUZZ_TARGET names the target, and its seeds are written to the folder
   FUZZ_SEEDS if that is set. */
#include "fuzz/mutate.h"
#include "fuzz/target.h"
#include "support/fixture.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

static const Target *target;
static GPtrArray *seeds;

static void finish(void)
{
    fixture_end(NULL);
}

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
    for (const Target *const *each = TARGETS; *each; each++)
        if (g_strcmp0((*each)->name, g_getenv("FUZZ_TARGET")) == 0)
            target = *each;
    if (!target) {
        for (const Target *const *each = TARGETS; *each; each++)
            puts((*each)->name);
        exit(2);
    }
    setlocale(LC_CTYPE, "C.UTF-8");
    g_setenv("CMOCKA_TEST_ABORT", "1", TRUE);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    fixture_begin(NULL);
    atexit(finish);
    seeds = g_ptr_array_new();
    target->prepare(seeds);
    for (guint i = 0; g_getenv("FUZZ_SEEDS") && i < seeds->len; i++)
        put_file(text_of("%s/seed-%u", g_getenv("FUZZ_SEEDS"), i),
                 g_bytes_get_data(seeds->pdata[i], NULL), g_bytes_get_size(seeds->pdata[i]));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size > 0)
        target->try((const char *)bytes, size);
    return 0;
}

/* Half of the mutations are libFuzzer's own. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    Random random = {seed};
    if (random_below(&random, 2))
        return LLVMFuzzerMutate(bytes, size, room);
    g_autoptr(GString) text = g_string_new_len((const char *)bytes, (gssize)size);
    mutate(text, seeds, &random);
    memcpy(bytes, text->str, MIN(text->len, room));
    return MIN(text->len, room);
}
