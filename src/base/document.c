#include "base/document.h"

typedef struct {
    void *object;
    GDestroyNotify destroy;
} Kept;

struct Document {
    GArray *kept, *inputs;
};

Document *document_new(void)
{
    Document *document = g_new(Document, 1);
    document->kept = g_array_new(FALSE, FALSE, sizeof(Kept));
    document->inputs = g_array_new(FALSE, FALSE, sizeof(Input));
    return document;
}

void document_free(Document *document)
{
    if (!document)
        return;
    for (guint i = document->kept->len; i-- > 0;) {
        const Kept kept = g_array_index(document->kept, Kept, i);
        kept.destroy(kept.object);
    }
    g_array_unref(document->kept);
    g_array_unref(document->inputs);
    g_free(document);
}

void *document_keep(Document *document, void *object, GDestroyNotify destroy)
{
    const Kept kept = {object, destroy};
    if (object)
        g_array_append_val(document->kept, kept);
    return object;
}

void *document_alloc(Document *document, size_t size)
{
    return document_keep(document, g_malloc0(MAX(size, 1)), g_free);
}

void *document_copy(Document *document, const void *data, size_t size)
{
    return document_keep(document, g_memdup2(data, size), g_free);
}

GArray *document_array(Document *document, size_t item_size)
{
    return document_keep(document, g_array_new(FALSE, TRUE, (guint)item_size),
                         (GDestroyNotify)g_array_unref);
}

const char *document_printf(Document *document, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return document_keep(document, text, g_free);
}

void document_add_input(Document *document, Input input)
{
    g_array_append_val(document->inputs, input);
}

const Input *document_inputs(const Document *document, size_t *count)
{
    *count = document->inputs->len;
    return (const Input *)document->inputs->data;
}
