/* A better player does no worse: quicker reactions, a jump or a parry never cost more than 3 points
 * of win rate. */
#include "fight/duels.h"
#include "fight/samples.h"
#include "store/project.h"

#include <locale.h>

#define MOST_LOST 0.03

enum { FIRST_FIGHTS = 25, MOST_FIGHTS = 3200 };

#define SLOW "reaction=420..800"
#define USUAL "reaction=250..480"
#define QUICK "reaction=170..280"

/* Each player is better than the one at `improves`. */
static const struct {
  const char *cells;
  guint improves;
} PLAYERS[] = {
    {SLOW "|jump=0|parry=0"},          {USUAL "|jump=0|parry=0", 0},
    {USUAL "|jump=0.5|parry=0", 1},    {USUAL "|jump=0|parry=0.25", 1},
    {USUAL "|jump=0.5|parry=0.25", 2}, {QUICK "|jump=0.5|parry=0.25", 4},
};

static bool wins(MsFight *fight, guint number) {
  ms_fight_reset(fight, 1, number);
  return ms_fight_run(fight)->result == MS_RESULT_WIN;
}

/* Plays the same fights with both, until the loss is plainly small or there have been many. Returns
 * the loss less its standard error. */
static double win_rate_lost(MsFight *worse, MsFight *better) {
  double lost = 0, differing = 0;
  guint played = 0;
  for (guint count = FIRST_FIGHTS; count <= MOST_FIGHTS; count *= 2) {
    for (; played < count; played++) {
      int difference = wins(worse, played) - wins(better, played);
      lost += difference;
      differing += difference != 0;
    }
    if (lost + sqrt(differing) <= MOST_LOST * played)
      break;
  }
  return (lost - sqrt(differing)) / played;
}

/* Returns whether none of the players does worse than the one that it improves on. */
static bool check_players(MsDocument *document, const char *player, MsMatchup matchup,
                          const char *name) {
  bool holds = true;
  MsFight *fights[G_N_ELEMENTS(PLAYERS)];
  for (guint i = 0; i < G_N_ELEMENTS(PLAYERS); i++) {
    ms_test_fill(document, "players", player, PLAYERS[i].cells);
    g_autoptr(GError) error = NULL;
    g_autoptr(MsSnapshot) snapshot = ms_snapshot_build(document, &matchup, &error);
    g_assert_no_error(error);
    fights[i] = ms_fight_new(snapshot);
    double lost = i > 0 ? win_rate_lost(fights[PLAYERS[i].improves], fights[i]) : 0;
    if (lost > MOST_LOST) {
      g_test_message("NOTE %s: %s loses %.1f points", name, PLAYERS[i].cells, 100 * lost);
      holds = false;
    }
  }
  for (guint i = 0; i < G_N_ELEMENTS(PLAYERS); i++)
    ms_fight_free(fights[i]);
  return holds;
}

static void check_table(MsDocument *document, const char *player, MsTableKind table_kind,
                        MsMatchupKind kind) {
  const MsTable *table = ms_document_table(document, table_kind);
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    MsRow row = ms_table_row(table, i);
    if (!ms_row_is_abstract(table, row))
      g_assert_true(
          check_players(document, player, (MsMatchup){kind, &row, 1}, ms_row_name(table, row)));
  }
}

static void check_example(const char *name, const char *player) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", "examples", name, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(MsDocument) document = ms_project_load(path, NULL, &error);
  g_assert_no_error(error);
  check_table(document, player, MS_TABLE_BREEDS, MS_MATCHUP_BREEDS);
  check_table(document, player, MS_TABLE_ENCOUNTERS, MS_MATCHUP_ENCOUNTER);
}

static void test_examples(void) {
  check_example("emberwood", "average");
  check_example("dokkaebi", "나그네");
}

/* The player does not look past its next course, so in a few games a worse one stumbles on a better
 * place to stand. The long run allows one game in a hundred for that, and the short run none. */
static void test_random_projects(void) {
  guint count = g_test_slow() ? 400 : 40, exceptions = 0;
  for (guint32 seed = 0; seed < count; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(MsDocument) document = ms_sample_random_hazards(random);
    g_autofree char *name = g_strdup_printf("Project %u", seed);
    exceptions += !check_players(document, "p", ms_test_matchup(document, 0), name);
  }
  g_assert_cmpuint(exceptions, <=, count / 100);
}

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/abilities/examples", test_examples);
  g_test_add_func("/abilities/random-projects", test_random_projects);
  return g_test_run();
}
