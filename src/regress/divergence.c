#include "regress/divergence.h"

#include "base/number.h"

#include <inttypes.h>
#include <string.h>

static const Divergence NEVER = {INT_MAX, 0};

static bool comes_before(Divergence a, Divergence b)
{
    return a.shot < b.shot || (a.shot == b.shot && a.step < b.step);
}

static const Milestone *find_milestone(const Manifest *manifest, const Milestone *like)
{
    const Milestone *all = manifest->milestones.items;
    for (size_t i = 0; i < manifest->milestones.count; i++)
        if (all[i].shot == like->shot && all[i].step == like->step)
            return &all[i];
    return NULL;
}

static Divergence first_difference(const Manifest *baseline, const Capture *capture)
{
    Divergence first = NEVER;
    const Manifest *manifest = &capture->manifest;
    for (size_t i = manifest->milestones.count; i-- > 0;) {
        const Milestone *now = (const Milestone *)manifest->milestones.items + i;
        const Milestone *old = find_milestone(baseline, now);
        if (old && strcmp(old->hash, now->hash) != 0)
            first = (Divergence){now->shot, now->step};
    }
    for (size_t i = 0; i < manifest->checkpoints.count; i++) {
        const Checkpoint *now = (const Checkpoint *)manifest->checkpoints.items + i;
        const Checkpoint *old = manifest_checkpoint(baseline, now->at);
        const Divergence here = {capture->stills[i].shot, now->step};
        if (old && old->step == now->step && strcmp(old->world, now->world) != 0 &&
            comes_before(here, first))
            first = here;
    }
    return first;
}

static const char *describe_last_agreement(Document *document, const Manifest *baseline,
                                           const Manifest *manifest, Divergence first)
{
    for (size_t i = manifest->milestones.count; i-- > 0;) {
        const Milestone *now = (const Milestone *)manifest->milestones.items + i;
        if (now->shot != first.shot || now->step > first.step)
            continue;
        const Milestone *old = find_milestone(baseline, now);
        if (!old || strcmp(old->hash, now->hash) != 0)
            continue;
        if (now->step == first.step)
            return ", by an edit at that step or in another world on show";
        return document_printf(document, ", and still agreed at step %" PRIu64, now->step);
    }
    return first.step == 0 ? ", so it starts differently" : "";
}

static const char *describe_clock(Document *document, const Manifest *baseline,
                                  const Manifest *manifest)
{
    for (size_t i = 0; i < manifest->checkpoints.count; i++) {
        const Checkpoint *now = (const Checkpoint *)manifest->checkpoints.items + i;
        const Checkpoint *old = manifest_checkpoint(baseline, now->at);
        if (old && old->step != now->step)
            return document_printf(document,
                                   "the world runs to another clock: at %ss it has reached step "
                                   "%" PRIu64 ", not %" PRIu64,
                                   number_format(now->at).text, now->step, old->step);
    }
    return NULL;
}

const char *divergence_find(Document *document, const Manifest *baseline, const Capture *capture,
                            const Divergence **divergence)
{
    const Manifest *manifest = &capture->manifest;
    const Divergence first = first_difference(baseline, capture);
    if (first.shot == NEVER.shot)
        return describe_clock(document, baseline, manifest);
    *divergence = document_copy(document, &first, sizeof first);
    const Milestone *milestones = manifest->milestones.items;
    const size_t count = manifest->milestones.count;
    const bool has_shots = count > 0 && milestones[count - 1].shot > 1;
    return document_printf(document, "the world diverged: it differs at step %" PRIu64 "%s%s",
                           first.step,
                           has_shots ? document_printf(document, " of shot %d", first.shot) : "",
                           describe_last_agreement(document, baseline, manifest, first));
}
