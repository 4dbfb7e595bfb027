/* Watching a fight in turns, and playing it by hand. */
#include "store/project.h"
#include "support/sheets.h"
#include "watch/board-layout.h"
#include "watch/playback.h"
#include "watch/scene-words.h"

#include <math.h>

/* The order is knight, rat, rat, mage. The knight hits for 10. The mage's bolt takes 15 for 4 of
 * its 8 mana, and poisons for 1 at the end of each of two rounds. Each rat has 30 hp, and bites the
 * knight for 5. */
static MsPlayback *new_playback(const char *timing) {
  g_autofree char *game = g_strconcat("timing|ties\n", timing, "|players", NULL);
  g_autoptr(MsDocument) document = ms_test_document(
      "game", game, "players",
      "name|members|hp|damage|mana|speed|skills|prefer\npair|knight; mage\n"
      "knight||100|10||9||=-target.place\nmage||40|0|8|1|bolt; mend|=-target.place",
      "breeds",
      "name|hp|damage|speed|prefer|defense\nrat|30|5|5|=-target.place\nrock|9|0|0||99\nmite|1|0|2",
      "skills",
      "name|target|amount|cost|effects|when\nbolt||15|4|poisons\nmend|ally|20|||=target.hp_now < 9",
      "statuses", "name|duration|counts|effects\npoison|2|round_end|aches", "effects",
      "name|on|do|status|amount|stat\npoisons|hit|apply|poison\naches|tick|change||-1|hp_now",
      "encounters", "name|pick|time_limit\ncellar|all\nwall|all|3\nswarm|all\nwaves|all", "slots",
      "encounter|breed|count|wave\ncellar|rat|2\nwall|rock|9\nswarm|mite|150\nwaves|mite|1|1\n"
      "waves|rat|1|2",
      NULL);
  return ms_playback_new(document);
}

static void follow(MsPlayback *playback, const char *table, const char *row) {
  MsDocument *document = ms_playback_document(playback);
  ms_playback_follow(playback, ms_document_find_table(document, table),
                     ms_test_row(document, table, row), NULL);
}

static void wait_seconds(MsPlayback *playback, int seconds) {
  for (int i = 0; i < 10 * seconds; i++)
    ms_playback_advance(playback, 0.1);
}

static double hp_of(MsPlayback *playback, MsUnitId id) {
  return ms_scene_unit(ms_playback_scene(playback), id)->hp;
}

/* "headline | each figure's hp, with its notes | the ids of those to come" */
static char *dup_look_at(MsPlayback *playback, double age) {
  const MsScene *scene = ms_playback_scene(playback);
  g_autoptr(MsBoard) board = ms_board_new(scene, age);
  GString *text = g_string_new(board->headline);
  g_string_append(text, " |");
  for (guint i = 0; i < board->figures->len; i++) {
    const MsUnitView *unit = &g_array_index(board->figures, MsBoardFigure, i).unit;
    g_string_append_printf(text, " %g", unit->hp);
    for (guint n = 0; n < board->notes->len; n++) {
      const MsEvent *event = &g_array_index(board->notes, MsBoardNote, n).event;
      g_autofree char *note = ms_event_dup_note(event);
      if (event->unit == unit->id)
        g_string_append_printf(text, "[%s]", note);
    }
  }
  g_string_append(text, " |");
  for (guint i = 0; i < scene->coming->len; i++)
    g_string_append_printf(text, " %u", g_array_index(scene->coming, MsUnitId, i));
  return g_string_free(text, FALSE);
}

static const char *const CELLAR[] = {
    "The fight begins | 100 40 30 30 | 0 2 3 1",
    "knight attacks rat 1 | 100 40 20[−10] 30 | 2 3 1",
    "rat 1 attacks knight | 95[−5] 40 20 30 | 3 1",
    "rat 2 attacks knight | 90[−5] 40 20 30 | 1",
    "mage uses bolt | 90 40 5[−15][poison] 30 |",
    "Round 1 ends | 90 40 4[−1] 30 | 0 2 3 1",
    "knight attacks rat 1 | 90 40 0[−10] 30 | 3 1",
    "rat 2 attacks knight | 85[−5] 40 0 30 | 1",
};

static void test_steps(void) {
  g_autoptr(MsPlayback) playback = new_playback("turns");
  follow(playback, "encounters", "cellar");
  for (guint i = 0; i < G_N_ELEMENTS(CELLAR); i++) {
    ms_assert_dup(dup_look_at(playback, INFINITY), CELLAR[i]);
    ms_playback_step(playback, MS_STRIDE_SHORT, true);
  }
  for (guint i = G_N_ELEMENTS(CELLAR); i-- > 0;) {
    ms_playback_step(playback, MS_STRIDE_SHORT, false);
    ms_assert_dup(dup_look_at(playback, INFINITY), CELLAR[i]);
  }
  ms_playback_step(playback, MS_STRIDE_LONG, true);
  ms_assert_dup(dup_look_at(playback, INFINITY), CELLAR[5]);
  const MsScene *scene = ms_playback_scene(playback);
  ms_assert_dup(ms_scene_dup_status(scene, &ms_scene_unit(scene, 2)->statuses[0]), "poison (1)");
  g_assert_cmpfloat(ms_scene_unit(scene, 1)->mana, ==, 4);
  ms_playback_step(playback, MS_STRIDE_LONG, true);
  ms_assert_dup(ms_scene_dup_moment(scene, false), "Round 2");
  g_assert_cmpfloat(ms_recording_time_of(scene->recording, scene->tick), ==, 2);
  ms_playback_step(playback, MS_STRIDE_LONG, false);
  ms_assert_dup(dup_look_at(playback, INFINITY), CELLAR[5]);
}

static void test_blow_lands_after_lunge(void) {
  g_autoptr(MsPlayback) playback = new_playback("turns");
  follow(playback, "encounters", "cellar");
  ms_playback_seek(playback, 6);
  ms_assert_dup(dup_look_at(playback, 0), "knight attacks rat 1 | 90 40 4 30 | 3 1");
  const MsScene *scene = ms_playback_scene(playback);
  int lunged = 0, flinched = 0, fell = 0;
  for (int frame = 1; frame < 60 * ms_board_duration(scene); frame++) {
    g_autoptr(MsBoard) board = ms_board_new(scene, frame / 60.0);
    lunged = !lunged && ms_board_figure(board, 0)->lunge > 0 ? frame : lunged;
    flinched = !flinched && ms_board_figure(board, 2)->flinch > 0 ? frame : flinched;
    fell = !fell && ms_board_figure(board, 2)->fall == 1 ? frame : fell;
    g_assert_cmpfloat(ms_board_figure(board, 2)->unit.hp, ==, flinched ? 0 : 4);
  }
  g_assert_true(0 < lunged && lunged < flinched && flinched < fell);
}

static void test_wave_follows_the_fall(void) {
  g_autoptr(MsPlayback) playback = new_playback("turns");
  follow(playback, "encounters", "waves");
  ms_playback_seek(playback, 1);
  ms_assert_dup(dup_look_at(playback, 1), "knight attacks mite | 100 40 0[−10] | 1");
  ms_assert_dup(dup_look_at(playback, INFINITY), "Wave 2 begins | 100 40 30 | 1");
  ms_assert_dup(ms_scene_dup_moment(ms_playback_scene(playback), false), "Wave 2/2 · Round 1");
}

static void test_only_namesakes_are_numbered(void) {
  static const char *const cases[][2] = {{"waves", "mite"}, {"cellar", "rat 1"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MsPlayback) playback = new_playback("turns");
    follow(playback, "encounters", cases[i][0]);
    g_autoptr(MsBoard) board = ms_board_new(ms_playback_scene(playback), INFINITY);
    ms_assert_dup(ms_board_dup_name(ms_board_figure(board, 2)), cases[i][1]);
  }
}

/* The knight's gauge fills in a round, so by its first turn a rat's is 5/9 full. */
static void test_gauges(void) {
  g_autoptr(MsPlayback) playback = new_playback("gauge");
  follow(playback, "encounters", "cellar");
  ms_playback_step(playback, MS_STRIDE_SHORT, true);
  ms_assert_dup(dup_look_at(playback, INFINITY),
                "knight attacks rat 1 | 100 40 20[−10] 30 | 2 3 0 1");
  g_autoptr(MsBoard) board = ms_board_new(ms_playback_scene(playback), INFINITY);
  g_assert_cmpfloat(ms_board_figure(board, 0)->unit.gauge, ==, 0);
  g_assert_cmpfloat_with_epsilon(ms_board_figure(board, 2)->unit.gauge, 5.0 / 9, 1e-9);
}

static guint64 batch_digest(MsPlayback *playback) {
  g_autoptr(MsFight) fight = ms_fight_new(ms_playback_scene(playback)->snapshot);
  ms_fight_reset(fight, ms_playback_seed(playback), ms_playback_number(playback));
  return ms_fight_run(fight)->digest;
}

/* Looking ahead for the order and for menus, and taking commands back, leave the luck alone. */
static void test_watching_equals_a_batch(gconstpointer timing) {
  g_autoptr(MsPlayback) playback = new_playback(timing);
  ms_test_type(ms_playback_document(playback), "breeds", "rat", "variance", "4");
  ms_test_type(ms_playback_document(playback), "players", "knight", "variance", "6");
  follow(playback, "encounters", "cellar");
  for (guint64 number = 0; number < 10; number++) {
    ms_playback_show_fight(playback, number);
    wait_seconds(playback, 60);
    g_assert_cmpuint(ms_scene_outcome(ms_playback_scene(playback))->digest, ==,
                     batch_digest(playback));
    ms_playback_set_steered(playback, true);
    for (ms_playback_hurry(playback); !ms_scene_is_over(ms_playback_scene(playback));
         ms_playback_hurry(playback)) {
      if (!ms_playback_menu(playback))
        continue;
      ms_playback_pick(playback, ms_playback_menu(playback)->cursor);
      ms_playback_take_back(playback);
      ms_playback_leave_choice(playback);
    }
    g_assert_cmpuint(ms_scene_outcome(ms_playback_scene(playback))->digest, ==,
                     batch_digest(playback));
  }
}

/* Waits for it. A line that is closed is in brackets. */
static char *dup_menu(MsPlayback *playback) {
  wait_seconds(playback, 10);
  const MsCommandMenu *menu = ms_playback_menu(playback);
  GString *text = g_string_new(menu->title);
  for (guint i = 0; i < menu->lines->len; i++) {
    const MsMenuLine *line = &g_array_index(menu->lines, MsMenuLine, i);
    g_string_append_printf(text, line->is_open ? " %s" : " (%s)", line->label);
  }
  return g_string_free(text, FALSE);
}

static void pick_both(MsPlayback *playback, guint skill, guint target) {
  wait_seconds(playback, 10);
  ms_playback_pick(playback, skill);
  ms_playback_pick(playback, target);
}

static void test_by_hand(gconstpointer timing) {
  g_autoptr(MsPlayback) playback = new_playback(timing);
  follow(playback, "encounters", "cellar");
  ms_playback_set_steered(playback, true);
  ms_assert_dup(dup_menu(playback), "What will knight do? Basic attack");
  ms_playback_pick(playback, 0);
  ms_assert_dup(dup_menu(playback), "Basic attack: on whom? rat 1 rat 2");
  ms_playback_pick(playback, 1);
  ms_assert_dup(dup_menu(playback), "What will mage do? bolt mend");
  /* In rounds, nobody acts until all have chosen. */
  g_assert_cmpfloat(hp_of(playback, 3), ==, g_str_equal(timing, "rounds") ? 30 : 20);
  pick_both(playback, 1, 0);
  wait_seconds(playback, 10);
  g_assert_cmpfloat(hp_of(playback, 0), ==, 100);

  ms_playback_take_back(playback);
  ms_assert_dup(dup_menu(playback), "What will mage do? bolt mend");
  pick_both(playback, 0, 0);
  pick_both(playback, 0, 1);
  pick_both(playback, 0, 0);
  ms_assert_dup(dup_menu(playback), "What will knight do? Basic attack");
  g_assert_null(ms_scene_unit(ms_playback_scene(playback), 2));
  g_assert_cmpfloat(hp_of(playback, 3), ==, 10);
  g_assert_cmpfloat(hp_of(playback, 0), ==, 80);

  /* The commands outlast scrubbing and an edit, and no step gets past the next menu. */
  ms_playback_seek(playback, 0);
  ms_test_type(ms_playback_document(playback), "players", "knight", "damage", "4");
  follow(playback, "encounters", "cellar");
  ms_playback_set_paused(playback, false);
  wait_seconds(playback, 30);
  ms_playback_seek(playback, G_MAXINT);
  g_assert_cmpfloat(hp_of(playback, 3), ==, 22);
  ms_playback_set_paused(playback, false);
  wait_seconds(playback, 1);
  ms_playback_pick(playback, 0);
  ms_assert_dup(dup_menu(playback), "What will mage do? (bolt) mend");
  ms_playback_pick(playback, 0);
  ms_assert_dup(dup_menu(playback), "What will mage do? (bolt) mend");

  ms_playback_set_steered(playback, false);
  g_assert_null(ms_playback_menu(playback));
  wait_seconds(playback, 60);
  g_assert_cmpint(ms_scene_outcome(ms_playback_scene(playback))->result, ==, MS_RESULT_WIN);
}

static void do_anything(MsPlayback *playback, GRand *random) {
  int choice = g_rand_int_range(random, 0, 100);
  if (choice < 50)
    ms_playback_pick(playback, (guint)g_rand_int_range(random, 0, 3));
  else if (choice < 75)
    ms_playback_hurry(playback);
  else if (choice < 80)
    ms_playback_take_back(playback);
  else if (choice < 90)
    ms_playback_step(playback, g_rand_int_range(random, 0, 3), g_rand_boolean(random));
  else if (choice < 99)
    wait_seconds(playback, 2);
  else
    ms_playback_set_steered(playback, !ms_playback_is_steered(playback));
}

/* Whatever is done, the board ends up as the fight stands, and a replay of the commands agrees. */
static void test_example_run(gconstpointer name) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", "examples", name, NULL);
  g_autoptr(MsDocument) document = ms_project_load(path, NULL, NULL);
  g_autoptr(MsPlayback) playback = ms_playback_new(document);
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  MsTable *runs = ms_document_table(document, MS_TABLE_RUNS);
  ms_playback_follow(playback, runs, ms_table_rows(runs)[0], NULL);
  ms_playback_set_steered(playback, true);
  for (int i = 0; i < (g_test_slow() ? 30000 : 600); i++) {
    do_anything(playback, random);
    const MsScene *scene = ms_playback_scene(playback);
    g_autoptr(MsBoard) board = ms_board_new(scene, INFINITY);
    g_autoptr(MsScene) again = ms_scene_new(scene->snapshot->whole, ms_playback_seed(playback),
                                            ms_playback_number(playback), scene);
    ms_scene_go(again, scene->tick);
    g_assert_cmpuint(again->units->len, ==, scene->units->len);
    for (guint u = 0; u < again->units->len; u++) {
      const MsUnitView *unit = &g_array_index(again->units, MsUnitView, u);
      g_assert_cmpfloat(ms_board_figure(board, unit->id)->unit.hp, ==, unit->hp);
      g_assert_cmpfloat(ms_board_figure(board, unit->id)->unit.mana, ==, unit->mana);
      g_assert_cmpfloat(ms_board_figure(board, unit->id)->fall, ==, unit->dead);
    }
  }
}

static void test_stalemate(void) {
  g_autoptr(MsPlayback) playback = new_playback("rounds");
  ms_test_type(ms_playback_document(playback), "players", "mage", "mana", "0");
  follow(playback, "encounters", "wall");
  ms_playback_seek(playback, G_MAXINT);
  const MsScene *scene = ms_playback_scene(playback);
  ms_assert_dup(ms_scene_dup_result(scene), "Timed out after 3 rounds");
  ms_assert_dup(ms_playback_dup_remark(playback), "The player’s hits miss or do no damage.");
}

static void assert_all_are_seated(MsPlayback *playback, MsPixelBox field) {
  g_autoptr(MsBoard) board = ms_board_new(ms_playback_scene(playback), INFINITY);
  g_autoptr(GArray) seats = ms_board_dup_seats(board, field);
  for (guint i = 0; i < seats->len; i++) {
    const MsSeat *seat = &g_array_index(seats, MsSeat, i);
    const MsUnitView *unit = &g_array_index(board->figures, MsBoardFigure, i).unit;
    g_assert_cmpfloat(fabs(seat->at.x - field.width / 2) + seat->radius, <=, field.width / 2);
    g_assert_cmpfloat(fabs(seat->at.y - field.height / 2) + seat->radius, <=, field.height / 2);
    g_assert_true((seat->at.x < field.width / 2) == (unit->side == MS_SIDE_PLAYERS));
    g_assert_cmpuint(ms_board_unit_at(board, seats, seat->at), ==, unit->id);
  }
}

static void test_seats(void) {
  static const char *const encounters[] = {"cellar", "wall", "swarm"};
  g_autoptr(MsPlayback) playback = new_playback("rounds");
  for (guint i = 0; i < G_N_ELEMENTS(encounters); i++) {
    follow(playback, "encounters", encounters[i]);
    assert_all_are_seated(playback, (MsPixelBox){0, 0, 300, 80});
    assert_all_are_seated(playback, (MsPixelBox){0, 0, 1400, 700});
  }
}

static void test_skill_is_shown_by_a_fight(void) {
  g_autoptr(MsPlayback) playback = new_playback("rounds");
  MsDocument *document = ms_playback_document(playback);
  ms_test_type(document, "players", "mage", "skills", "mend");
  ms_test_type(document, "breeds", "mite", "skills", "bolt");
  follow(playback, "encounters", "cellar");
  follow(playback, "skills", "mend");
  ms_assert_dup(ms_subject_dup_title(ms_playback_subject(playback), document), "cellar");
  follow(playback, "statuses", "poison");
  ms_assert_dup(ms_subject_dup_title(ms_playback_subject(playback), document), "swarm");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/turns/steps", test_steps);
  g_test_add_func("/turns/blow-lands-after-lunge", test_blow_lands_after_lunge);
  g_test_add_func("/turns/wave-follows-the-fall", test_wave_follows_the_fall);
  g_test_add_func("/turns/gauges", test_gauges);
  g_test_add_data_func("/turns/equals-a-batch/rounds", "rounds", test_watching_equals_a_batch);
  g_test_add_data_func("/turns/equals-a-batch/turns", "turns", test_watching_equals_a_batch);
  g_test_add_data_func("/turns/equals-a-batch/gauge", "gauge", test_watching_equals_a_batch);
  g_test_add_data_func("/turns/by-hand/rounds", "rounds", test_by_hand);
  g_test_add_data_func("/turns/by-hand/turns", "turns", test_by_hand);
  g_test_add_data_func("/turns/example-run/critters", "critters", test_example_run);
  g_test_add_data_func("/turns/example-run/rookford", "rookford", test_example_run);
  g_test_add_data_func("/turns/example-run/yonggung", "yonggung", test_example_run);
  g_test_add_func("/turns/stalemate", test_stalemate);
  g_test_add_func("/turns/only-namesakes-are-numbered", test_only_namesakes_are_numbered);
  g_test_add_func("/turns/seats", test_seats);
  g_test_add_func("/turns/skill-is-shown-by-a-fight", test_skill_is_shown_by_a_fight);
  return g_test_run();
}
