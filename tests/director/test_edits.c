/* The world at a screen time, with and without edits. */
#include "support/scenes.h"

#define EDITS                                                                                      \
    "timeline:\n"                                                                                  \
    "- {at: 0.1s, track: {name: scout, body: largest}}\n"                                          \
    "- {at: 0.21s, over: 0.5s, set: {affinity.A.B: -0.8, force: 14}}\n"                            \
    "- {at: 0.3s, over: 0.4s, speed: 0.37}\n"                                                      \
    "- {at: 0.5s, over: 0.6s, stir: {path: [[0.2, 0.5], [0.8, 0.5]], radius: 0.2}}\n"              \
    "- {at: 0.8s, over: 0.3s, add: {species: C, count: 50}}\n"                                     \
    "- {at: 1s, over: 0.7s, camera: {follow: scout}}\n"                                            \
    "- {at: 1.2s, speed: 0}\n"                                                                     \
    "- {at: 1.3s, erase: {center: [0.7, 0.7], radius: 0.2}}\n"                                     \
    "- {at: 1.4s, over: 0.2s, undo: 1}\n"                                                          \
    "- {at: 1.7s, speed: 0.1}\n"

/* The view at 2 s, after showing every frame before it. */
static const View *after_frames(const char *yaml, Rate rate)
{
    Director *director = director_of(scene_of(yaml));
    for (int64_t frame = 0; frame < rate_frames_before(rate, 2); frame++)
        view_at(director, rate_frame_time(rate, frame));
    return view_at(director, 2);
}

static void assert_same_at_any_rate(const char *yaml)
{
    const View *direct = view_at(director_of(scene_of(yaml)), 2);
    const Rate rates[] = {{24, 1}, {60, 1}, {30000, 1001}, {7, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        const View *view = after_frames(yaml, rates[i]);
        assert_string_equal(view->hash.hex, direct->hash.hex);
        assert_memory_equal(&view->camera, &direct->camera, sizeof view->camera);
        assert_memory_equal(view->points.x, direct->points.x, view->points.count * sizeof(float));
        assert_int_equal(view->sample_count, direct->sample_count);
        assert_memory_equal(view->samples, direct->samples, view->sample_count * sizeof(Sample));
    }
}

TEST(the_world_at_two_seconds_is_the_same_at_any_frame_rate)
{
    assert_same_at_any_rate(SMALL_WORLD);
    assert_same_at_any_rate(SMALL_WORLD EDITS);
}

static Hash hash_at_step(const char *yaml, int64_t step)
{
    return director_seek_step(director_of(scene_of(text_of(SMALL_WORLD "%s", yaml))), step, NULL)
        ->views->hash;
}

TEST(each_kind_of_edit_changes_the_world_from_its_step_and_not_before)
{
    const char *const edits[] = {"set: {force: 20}", "set: {affinity: chains}", "add: {count: 1}",
                                 "erase: {radius: 0.3}",
                                 "stir: {path: [[0, 0], [1, 1]], radius: 0.3}"};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        const char *yaml = text_of("timeline: [{at: 0.41s, %s}]", edits[i]); /* step 10.25 */
        assert_string_equal(hash_at_step(yaml, 10).hex, hash_at_step("", 10).hex);
        assert_string_not_equal(hash_at_step(yaml, 12).hex, hash_at_step("", 12).hex);
    }
    assert_string_equal(hash_at_step("timeline: [{at: 0.41s, set: {force: 20}}]", 11).hex,
                        hash_at_step("", 11).hex);
}

TEST(edits_in_world_time_survive_retiming)
{
    const char *edits = "- {at_world: 5 steps, over_world: 20 steps, set: {beta: 0.4}}\n"
                        "- {at_world: 9 steps, over_world: 0.04s, stir: {path: [[0.2, 0.5], [0.8, "
                        "0.5]], radius: 0.2}}\n"
                        "- {at_world: 12 steps, over_world: 7 steps, add: {count: 30}}\n";
    assert_string_equal(
        hash_at_step(text_of("timeline:\n%s", edits), 40).hex,
        hash_at_step(
            text_of("speed: 0.013\nstart: 8 steps\ntimeline:\n%s- {at: 1s, over: 1s, speed: 2}",
                    edits),
            40)
            .hex);
}

TEST(an_edit_eased_in_a_pause_shows_as_it_goes_and_is_whole_when_the_world_goes_on)
{
    const char *yaml = "timeline:\n- {at: 0.4s, speed: 0}\n- {at: 1s, over: 2s, ease: linear, set: "
                       "{affinity.A.B: -0.2}}\n- {at: 4s, speed: 0.1}\n";
    Director *director = director_of(scene_of(text_of(SMALL_WORLD "%s", yaml)));
    const View *view = view_at(director, 0.9);
    assert_true(view->revision == 0 && !view->edited);
    view = view_at(director, 2);
    assert_near(view->info.affinity->at[0][1], 0.3, 1e-12);
    assert_true(view->step == 10 && view->revision == 1 && view->edited);
    assert_string_equal(
        hash_at_step(yaml, 20).hex,
        hash_at_step("timeline: [{at_world: 10 steps, set: {affinity.A.B: -0.2}}]", 20).hex);
}

TEST(undo_steps_back_through_revisions_but_keeps_the_particles)
{
    Director *director =
        director_of(scene_of(SMALL_WORLD "timeline:\n- {at: 1s, set: {affinity.A.A: 0}}\n- {at: "
                                         "2s, set: {affinity.A.A: 1, rmax: 0.1}, add: {count: 5}}\n"
                                         "- {at: 3s, undo: 1}\n- {at: 4s, undo: 1}\n"));
    const struct {
        int revision;
        double self, reach;
    } expected[] = {{1, 0, 0.15}, {2, 1, 0.1}, {1, 0, 0.15}, {0, 0.6, 0.15}};
    for (int i = 0; i < 4; i++) {
        const View *view = view_at(director, i + 1.5);
        assert_int_equal(view->revision, expected[i].revision);
        assert_true(view->info.affinity->at[0][0] == expected[i].self &&
                    view->info.reach == expected[i].reach && view->edited);
        assert_int_equal(view->points.count, i == 0 ? 300 : 305);
    }
}

TEST(what_is_added_or_erased_in_a_pause_between_steps_shows_at_once)
{
    for (int interpolate = 0; interpolate < 2; interpolate++) {
        Director *director = director_of(scene_of(
            text_of(SMALL_WORLD
                    "interpolate: %s\ntimeline:\n- {at: 0.1s, speed: 0}\n"
                    "- {at: 1s, add: {count: 20}}\n- {at: 2s, erase: {species: A, radius: 2}}\n",
                    interpolate ? "true" : "false")));
        assert_int_equal(view_at(director, 0.99)->points.count, 300);
        const View *view = view_at(director, 1);
        assert_true(view->points.count == 320 && view->points.id[319] == 319);
        view = view_at(director, 2);
        assert_true(view->points.id[0] == 1 &&
                    view->samples[view->sample_count - 1].measures.at[0][0] == 0);
    }
}

TEST(samples_reach_back_over_the_window_and_end_at_the_present)
{
    const View *view = view_at(
        director_of(scene_of(SMALL_WORLD "speed: 1\nstats: {every: 10 steps, window: 0.2s}")),
        0.502);
    assert_int_equal(view->sample_count, 7);
    assert_near(view->samples[0].time, 0.28, 1e-12);
    assert_near(view->samples[5].time, 0.48, 1e-12);
    assert_near(view->samples[6].time, 0.502, 1e-12);
}
