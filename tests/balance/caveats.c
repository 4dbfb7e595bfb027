/* What a report says beside its figures. */
#include "balance/duel.h"
#include "balance/summary.h"

static char *dup_caveats(MsDocument *document) {
  g_autoptr(MsMatchup) matchup = ms_test_matchup(document, "encounters", "e");
  g_auto(MsSnapshotNotes) notes = {0};
  g_autoptr(GError) error = NULL;
  g_autoptr(MsSnapshot) snapshot = ms_snapshot_build_noting(document, matchup, &notes, &error);
  g_assert_no_error(error);
  g_assert_nonnull(snapshot);
  g_autoptr(MsBatch) batch = ms_test_batch(document, 1, 32);
  g_autoptr(MsSummary) summary = ms_summary_new(batch);
  g_auto(GStrv) caveats = ms_summary_dup_caveats(summary, (const char *const *)notes.caveats);
  return g_strjoinv("\n", caveats);
}

static bool says(MsDocument *document, const char *words) {
  g_autofree char *caveats = dup_caveats(document);
  g_test_message("%s", caveats);
  return strstr(caveats, words) != NULL;
}

/* Breed "m" starts 1 away from a player who hits for 10 a second. */
static MsDocument *fight_with(const char *breeds) {
  return ms_test_document("breeds", breeds, "players", "name|hp|damage|speed|range\np|100|10|5|2",
                          "encounters", "name|pick|time_limit\ne|all|2000", "slots",
                          "encounter|breed|distance\ne|m|1", "passives",
                          "name|kind|breed\nsplit|spawn_on_death|child", NULL);
}

static void test_columns_that_play_no_part(void) {
  g_autoptr(MsDocument) document = fight_with(
      "name|hp|bulk:int|crit_rate:int|spawn_time:number|rank:int|lore:text\nm|=bulk*10|3|50|2.5||old\nchild|5||||4");
  g_assert_true(says(document, "The columns “crit_rate”, “spawn_time” play no part"));

  ms_test_type(document, "rules", "damage", "formula",
               "=amount + if(attacker.crit_rate == none, 0, 1)");
  g_assert_true(says(document, "The column “spawn_time” plays no part"));
  ms_test_type(document, "breeds", "m", "cooldown", "=spawn_time");
  g_assert_false(says(document, "no part"));
}

static void test_a_column_that_a_player_has_from_its_breed(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|damage|luck:int\nm|10|2|3", "players", "name|breed|luck:int:10\np|m",
      "rules", "name|formula\ndamage|=amount + attacker.luck", "encounters", "name|pick\ne|all",
      "slots", "encounter|breed|distance\ne|m|1", NULL);
  g_assert_false(says(document, "no part"));
}

/* The corner of an arena of 48 by 48 is 33.94 from its centre. */
static void test_a_skills_default_range(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "skills",
      "name|target|damage|range|cooldown\nclub||5||1\nstab||5|2|1\nrest|self|5||1\nidle||5||1",
      "breeds", "name|hp|skills\nm|10|club; stab; rest", "players", "name|hp|damage\np|100|10",
      "encounters", "name|pick\ne|all", "slots", "encounter|breed\ne|m", "game",
      "timing\nreal_time", NULL);
  g_assert_true(says(document, "With range left at its default of 100, “club” can strike"));
  ms_test_type(document, "game", "#1", "timing", "turns");
  g_assert_false(says(document, "range"));
  ms_document_undo(document);
  ms_test_type(document, "skills", "club", "range", "100");
  g_assert_false(says(document, "from afar"));
}

static void test_a_distance_that_does_not_fit(void) {
  g_autoptr(MsDocument) document = fight_with("name|hp|speed\nm|10|0\nchild|5");
  ms_test_type(document, "slots", "#1", "distance", "33");
  g_assert_false(says(document, "arena"));
  ms_test_type(document, "slots", "#1", "distance", "20..300");
  g_assert_true(says(
      document, "The distance of “m” does not fit the arena, so it starts at most 33.9 away."));
}

/* From 12 away, 2 s at a speed of 5 bring it within 2. Three hits then take 2 s more. */
static void test_the_share_that_is_walking(void) {
  g_autoptr(MsDocument) document = fight_with("name|hp|speed\nm|30|0\nchild|5");
  g_assert_false(says(document, "walking"));
  ms_test_type(document, "slots", "#1", "distance", "12");
  g_assert_true(says(document, "50% of the time to kill (2.0 s) is walking"));
}

static void test_luck_late_in_a_fight(void) {
  g_autoptr(MsDocument) document =
      fight_with("name|hp|speed|damage|variance|passives\nm|3000|0|||split\nchild|30||5");
  g_assert_true(
      says(document, "Nothing in this fight is left to chance, so every fight is the same."));
  ms_test_type(document, "slots", "#1", "distance", "5..6");
  g_assert_true(says(document, "left to chance but where the monsters start"));
  ms_test_type(document, "breeds", "child", "variance", "3");
  g_assert_false(says(document, "left to chance"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/caveats/unread-columns", test_columns_that_play_no_part);
  g_test_add_func("/caveats/column-from-breed", test_a_column_that_a_player_has_from_its_breed);
  g_test_add_func("/caveats/skill-range", test_a_skills_default_range);
  g_test_add_func("/caveats/distance", test_a_distance_that_does_not_fit);
  g_test_add_func("/caveats/walking", test_the_share_that_is_walking);
  g_test_add_func("/caveats/late-luck", test_luck_late_in_a_fight);
  return g_test_run();
}
