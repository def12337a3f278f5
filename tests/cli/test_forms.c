/* A scene as people really save it, and wherever they run it, gives what the clean one gives. */
#include "support/scenes.h"

static const char CLEAN[] = "world:\n"
                            "  particles: 2000\n"
                            "  edges: wrap\n"
                            "  affinity: [[0.5, -0.25], [1, 0]]\n"
                            "size: 640x360\n"
                            "duration: 0.5s\n"
                            "fps: 4\n"
                            "theme: night\n"
                            "style: {palette: ['#ff8000', teal], names: ['no', 'yes']}\n"
                            "caption: true\n";

static const char *frames_of(const char *yaml)
{
    scratch_file("s.yaml", yaml);
    return shell_ok("tropism render s.yaml -q -o a.framehash >&2 && grep -v '^#' a.framehash");
}

static const char *clean_with(const char *old, const char *new)
{
    g_autoptr(GString) text = g_string_new(CLEAN);
    assert_true(g_string_replace(text, old, new, 0) > 0);
    return text_of("%s", text->str);
}

TEST(every_spelling_gives_the_same_frames)
{
    static const char *const SPELLINGS[][2] = {
        {"world:", "\uFEFFworld:"},
        {"\n", "\r\n"},
        {"\n", "  \n\n"},
        {"particles", "Particles"},
        {"wrap", "WRAP"},
        {"night", "Night"},
        {"#ff8000", "#FF8000"},
        {"teal", "Teal"},
        {"2000", "\"2000\""},
        {"2000", "2,000"},
        {"2000", "2_000"},
        {"2000", "2e3"},
        {"-0.25", "\u22120.25"},
        {"640x360", "640\u00d7360"},
        {"640x360", "640 x 360"},
        {"0.5s", "500 ms"},
        {"['no', 'yes']", "[no, yes]"},
    };
    const char *expected = frames_of(CLEAN);
    assert_string_not_equal(frames_of(clean_with("'no'", "'false'")), expected);
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++)
        assert_string_equal(frames_of(clean_with(SPELLINGS[i][0], SPELLINGS[i][1])), expected);
}

TEST(a_key_at_the_wrong_level_is_sent_to_its_place)
{
    assert_contains(refusal_of(clean_with("  affinity", "affinity")), "as world.affinity");
    assert_contains(refusal_of("world: hunters\ncrf: 20"),
                    "scene.yaml:2:1: unknown key 'crf' here; "
                    "it belongs under 'video'");
}

TEST(outputs_ignore_the_locale_the_time_zone_and_the_users_font_settings)
{
    scratch_file("s.yaml", CLEAN);
    scratch_file("home/.config/fontconfig/fonts.conf",
                 "<fontconfig><match target='pattern'><edit name='family' mode='assign' "
                 "binding='strong'><string>Liberation Mono</string></edit></match>"
                 "<match target='font'><edit name='antialias' mode='assign'><bool>false</bool>"
                 "</edit><edit name='embolden' mode='assign'><bool>true</bool></edit></match>"
                 "</fontconfig>");
    /* Cairo 1.16 leaks inside its own embedding of the mathematical font in EPS. */
    const char *render = "ASAN_OPTIONS=detect_leaks=0 "
                         "tropism render ../s.yaml -q -o a.png -o a.pdf -o a.svg -o a.eps -o a.tif "
                         "-o a.mp4 --stats a.csv --caption a.txt >&2 && cksum a.*";
    const char *expected = shell_ok("mkdir plain && cd plain && %s", render);
    assert_string_equal(
        shell_ok("mkdir locales && localedef -i tr_TR -f UTF-8 locales/tr_TR.UTF-8 && "
                 "export LOCPATH=$PWD/locales LC_ALL=tr_TR.UTF-8 LANGUAGE=sr TZ=XYZ-13 "
                 "HOME=$PWD/home XDG_CONFIG_HOME=$PWD/home/.config && "
                 "test $(locale decimal_point) = , && "
                 "fc-match 'Liberation Sans' | grep -q Mono && cd home && %s",
                 render),
        expected);
}

TEST(text_that_looks_like_nothing_survives_being_written_out)
{
    scratch_file("food.csv", "x,y,name\n5,5,null\n");
    scratch_file("w.yaml", "{title: '', about: 'null', model: slime, food: food.csv}");
    const char *shown = shell_ok("tropism world show w.yaml > a.yaml && tropism world show a.yaml");
    assert_contains(shown, "title: \"\"\nabout: \"null\"\n");
    assert_contains(shown, "name: \"null\"");
}
