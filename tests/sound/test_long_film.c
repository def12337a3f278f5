#include "sound/hearing.h"

#include <string.h>

/* The whole recording is resampled and the whole film encoded, so any drift has time to add up. */
TEST(a_click_at_the_end_of_ten_minutes_lands_on_its_frame)
{
    const double frame = 1001 / 30000.0, click = 599.5;
    shell_ok("ffmpeg -v error -f lavfi -i 'aevalsrc=0.9*lt(t\\,0.001):s=11025:d=0.3' "
             "-af adelay=%.0fS click.flac",
             598 * 11025.0);
    /* The dish fills with particles at the time of the click. */
    scratch_file("scene.yaml",
                 text_of("world: {particles: 2, species: 1}\nspeed: 1 steps/s\n"
                         "size: 16x16\nlayout: dish\nfps: 30000/1001\nduration: 10:00\n"
                         "video: {preset: ultrafast, threads: 1}\n"
                         "sound: {voices: false, loudness: off}\ntimeline:\n"
                         "- {at: 1.5s, voice: click.flac}\n"
                         "- {at: %g, add: {count: 3000, center: [0.5, 0.5], radius: 0.5}}\n",
                         click));
    shell_ok("tropism render scene.yaml --threads 1 -o film.mp4");
    const char *log =
        shell_ok("ffmpeg -nostats -copyts -ss 598 -i film.mp4 -af silencedetect=n=0.1:d=0.1 "
                 "-vf 'select=gt(scene\\,0.05),showinfo' -f null - 2>&1");
    assert_contains(log, "silence_end: ");
    assert_contains(log, "pts_time:");
    const double heard = g_ascii_strtod(strstr(log, "silence_end: ") + 13, NULL);
    const double seen = g_ascii_strtod(strstr(log, "pts_time:") + 9, NULL);
    assert_near(heard, click, 0.002);
    assert_near(seen, heard, frame);
}
