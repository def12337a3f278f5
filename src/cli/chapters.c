#include "cli/chapters.h"

#include "cli/progress.h"
#include "render/passages.h"

void chapters_print(const Scene *scene)
{
    g_autoptr(Document) memory = document_new();
    const List chapters = passages_chapters(scene, memory);
    for (size_t i = 0; i < chapters.count; i++) {
        const Passage *chapter = (const Passage *)chapters.items + i;
        printf("%s %s\n", clock_text(chapter->from).text,
               g_strdelimit((char *)chapter->text, "\r\n", ' '));
    }
    fflush(stdout);
}
