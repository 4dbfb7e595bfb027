/* What a snapshot takes from the document, and the individuals that are made from it. */
#include "fight/duels.h"
#include "fight/samples.h"

static char *dup_value(const MsFight *fight, MsUnitId unit, const char *column) {
  g_auto(GStrv) values = ms_fight_dup_unit_values(fight, unit);
  for (guint i = 0; values[i]; i += 2)
    if (g_str_equal(values[i], column))
      return g_strdup(values[i + 1]);
  return g_strdup("");
}

static MsDocument *family(void) {
  return ms_test_document(
      "curve", "name|hp:int|kind:text\n1|10|dark\n2|25|dark\n3|45|holy\n4|70|holy\n5|100|default",
      "breeds",
      "name|parent|abstract|iv:int:0|power:number|hp|damage|speed|element|passives\n"
      "base||true||=level*1.15+iv/7|=lookup(\"curve\", level, \"hp\")+iv|=power*3|=1+power/3|=lookup(\"curve\", level, \"kind\")|slow\n"
      "elite|base||||=inherited*1.5||||=if(level > 3, inherited + \"spikes\", inherited)\n"
      "elder|elite|||=inherited*2|=floor(inherited*1.15)",
      "passives", "name|kind|radius|percent\nslow|slow_aura|3|10\nspikes|thorns||10", "encounters",
      "name|pick\ne|all", "slots", "encounter|breed|level|iv:roll\ne|elder|1..5|0..31", NULL);
}

static void test_individuals_agree_with_sheet(void) {
  static const char *const COLUMNS[] = {"power", "hp", "damage", "speed", "element", "passives"};
  g_autoptr(MsDocument) document = family();
  g_autoptr(MsFight) fight = ms_test_fight(document, 0);
  guint levels_seen = 0;
  for (guint number = 0; number < 200; number++) {
    ms_fight_reset(fight, 1, number);
    g_autofree char *level = dup_value(fight, 1, "level"), *iv = dup_value(fight, 1, "iv");
    ms_test_type(document, "breeds", "elder", "level", level);
    ms_test_type(document, "breeds", "elder", "iv", iv);
    for (guint i = 0; i < G_N_ELEMENTS(COLUMNS); i++) {
      MsValue value = ms_cell_value(ms_test_column(document, "breeds", COLUMNS[i]),
                                    ms_test_row(document, "breeds", "elder"));
      g_autofree char *expected = ms_value_dup_text(value);
      ms_assert_dup(dup_value(fight, 1, COLUMNS[i]), expected);
    }
    levels_seen |= 1U << ms_test_unit(fight, 1).level;
  }
  g_assert_cmphex(levels_seen, ==, 0x3e);
}

static void test_individual_that_fails(void) {
  g_autoptr(MsDocument) document = family();
  ms_test_fill(document, "slots", "#1", "level=6");
  g_autofree char *ending = ms_test_dup_ending(document, 0);
  g_assert_true(g_str_has_prefix(ending, "The hp of “elder” could not be worked out in a fight: "));
  ms_test_fill(document, "slots", "#1", "level=1|iv=-10");
  ms_test_fill(document, "breeds", "elder", "speed=1");
  ms_assert_ending(document, 0,
                   "“elder” spawned without hit points, and needs at least 1 to fight.");
  ms_test_fill(document, "slots", "#1", "iv=-20");
  ms_assert_ending(
      document, 0,
      "The hp of “elder” could not be worked out in a fight: -10 is outside the column’s limits");
}

static void assert_some_fight_comes_to_nothing(MsDocument *document, const char *start) {
  g_autoptr(MsFight) fight = ms_test_fight(document, 0);
  bool found = false;
  for (guint number = 0; number < 40 && !found; number++) {
    ms_fight_reset(fight, 1, number);
    const char *fault = ms_fight_run(fight)->fault;
    found = fault && g_str_has_prefix(fault, start) &&
            g_str_has_suffix(fault, "It came to nothing, and needs a value");
  }
  g_assert_true(found);
}

/* The sheet shows the likeliest name, so only a fight meets these empty values. */
static void test_needed_value_rolled_empty(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel("hp=9|patterns=v", "hp=9", 5, "skills", "name|kind|radius\ns|area|1", "patterns",
                   "name\nv", "steps", "pattern|skill\nv|=if(roll(1, 3) > 1, \"s\", \"\")", NULL);
  assert_some_fight_comes_to_nothing(document, "The skill of “");
  ms_test_type(document, "slots", "#1", "breed", "=if(roll(1, 3) > 1, \"m\", \"\")");
  assert_some_fight_comes_to_nothing(document, "The breed of “");
}

static void test_scales(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel("hp==level*5|damage==level", "hp=99|behaviour=dummy", 1, NULL);
  ms_test_fill(document, "slots", "#1", "level=3|hp_scale=1.5|damage_scale=2.5");
  g_autoptr(MsFight) fight = ms_test_fight(document, 0);
  g_assert_cmpfloat(ms_test_unit(fight, 1).max_hp, ==, 23);
  ms_assert_events(document, 1, HIT, "p", "0:8");
  ms_test_type(document, "rules", "damage", "formula", "=attacker.hp");
  ms_assert_events(document, 1, HIT, "p", "0:23");
}

static void test_rolls_for_each_unit(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel("hp=9|damage=10|passives=fury", "hp=9999|behaviour=dummy", 1, "passives",
                   "name|kind|threshold|percent\nfury|enrage|100|=roll(0, 1)*100", NULL);
  g_autoptr(MsFight) fight = ms_test_fight(document, 10);
  guint n_enraged = 0;
  for (guint number = 0; number < 400; number++) {
    ms_fight_reset(fight, 1, number);
    double damage = ms_outcome_figure(ms_fight_run(fight), MS_FIGURE_DAMAGE_TAKEN)[0];
    g_assert_true(damage == 100 || damage == 200);
    n_enraged += damage == 200;
  }
  g_assert_cmpfloat_with_epsilon(n_enraged, 200, 40);
}

static void test_drawing_slots(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp\na|1\nb|1\nc|1", "encounters", "name\ne", "slots",
                       "encounter|breed|weight|count\ne|a|75\ne|b|25|1..5\ne|c|0", NULL);
  g_autoptr(MsFight) fight = ms_test_fight(document, 0);
  double totals[3] = {0};
  for (guint number = 0; number < 10000; number++) {
    ms_fight_reset(fight, 1, number);
    for (guint i = 0; i < 3; i++)
      totals[i] += ms_outcome_figure(ms_fight_outcome(fight), MS_FIGURE_SPAWNED)[i];
    MsPoint at = ms_test_unit(fight, 1).at;
    g_assert_cmpfloat_with_epsilon(hypot(at.x, at.y), 12, 4.0001);
  }
  g_assert_cmpfloat_with_epsilon(totals[0], 7500, 150);
  g_assert_cmpfloat_with_epsilon(totals[1], 7500, 450);
  g_assert_cmpfloat(totals[2], ==, 0);
}

static void test_rolled_weights(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp\na|1\nb|1", "encounters", "name|total\ne|=none", "slots",
                       "encounter|breed|weight\ne|a|1\ne|b|=roll(0, 1)*3", NULL);
  g_autoptr(MsFight) fight = ms_test_fight(document, 0);
  double total = 0;
  for (guint number = 0; number < 10000; number++) {
    ms_fight_reset(fight, 1, number);
    total += ms_outcome_figure(ms_fight_outcome(fight), MS_FIGURE_SPAWNED)[1];
  }
  /* Three in four, half of the time. At its mean weight it would be three in five. */
  g_assert_cmpfloat_with_epsilon(total, 3750, 150);
}

static void test_narrow_arena(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel("hp=9", "hp=9", 25, "arenas", "name|width|height\nhall|60|2", NULL);
  ms_test_fill(document, "encounters", "e", "arena=hall");
  g_autoptr(MsFight) fight = ms_test_fight(document, 0);
  for (guint number = 0; number < 100; number++) {
    ms_fight_reset(fight, 1, number);
    MsPoint at = ms_test_unit(fight, 1).at;
    g_assert_cmpfloat_with_epsilon(hypot(at.x, at.y), 25, 1e-9);
    g_assert_cmpfloat(fabs(at.y), <=, 1);
  }
  ms_test_fill(document, "slots", "#1", "distance=99");
  g_autoptr(MsFight) far = ms_test_fight(document, 0);
  g_assert_cmpfloat(fabs(ms_test_unit(far, 1).at.x), ==, 30);
}

static void test_slots_replace_any_column(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|damage|range\nm|9|=roll(1, 6)|20", "passives",
      "name|kind|threshold|percent\nfury|enrage|100|100", "players",
      "name|hp|behaviour\np|999|dummy", "encounters", "name|pick\ne|all", "slots",
      "encounter|breed|distance|damage:int|passives:list::passives\ne|m|5|50|fury\ne|m|5|7", NULL);
  ms_assert_events(document, 1, HIT, "p", "0:100 0:7");
}

static void test_abstract_breed(void) {
  g_autoptr(MsDocument) document = family();
  g_autoptr(GError) error = NULL;
  MsMatchup matchup = {.rows = &(MsRow){ms_test_row(document, "breeds", "base")}, .n_rows = 1};
  g_assert_null(ms_snapshot_build(document, &matchup, &error));
  g_assert_true(g_str_has_prefix(error->message, "“base” is abstract"));
}

static gint64 player_hp(MsDocument *document, MsMatchup matchup) {
  g_autoptr(MsSnapshot) snapshot = ms_snapshot_build(document, &matchup, NULL);
  g_autoptr(MsFight) fight = ms_fight_new(snapshot);
  ms_fight_reset(fight, 1, 0);
  return (gint64)ms_fight_outcome(fight)->max_hp;
}

static void test_choice_of_player(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|level|target_player\na|1|7\nb|1|4|expert", "players",
      "name|parent|abstract|level|hp\nbase||true||=level*10\nnovice|base\nexpert|base||3", NULL);
  const MsRow *rows = ms_table_rows(ms_document_table(document, MS_TABLE_BREEDS));
  g_assert_cmpint(player_hp(document, (MsMatchup){.rows = rows, 1}), ==, 10);
  g_assert_cmpint(player_hp(document, (MsMatchup){.rows = rows + 1, 1}), ==, 30);
  g_assert_cmpint(
      player_hp(document,
                (MsMatchup){.rows = rows + 1, 1, true, ms_test_row(document, "players", "novice")}),
      ==, 10);
  g_assert_cmpint(player_hp(document, (MsMatchup){.rows = rows, 1, .has_player_level = true, 9}),
                  ==, 90);
  g_assert_cmpint(player_hp(document, (MsMatchup){.rows = rows, 2, .match_level = true}), ==, 70);
}

static guint64 hash_after(MsDocument *document, const char *table, const char *row,
                          const char *cells) {
  ms_test_fill(document, table, row, cells);
  g_autoptr(MsSnapshot) snapshot = ms_test_snapshot(document, 0);
  return ms_snapshot_hash(snapshot);
}

static void test_hash(void) {
  g_autoptr(MsDocument) document = family();
  guint64 hash = hash_after(document, "breeds", "elder", "");
  g_assert_cmpuint(hash_after(document, "breeds", "elder", "color=red|notes=x|target_win=1..2"), ==,
                   hash);
  g_assert_cmpuint(hash_after(document, "breeds", "elite", "exp=0"), ==, hash);
  g_assert_cmpuint(hash_after(document, "passives", "spikes", "radius=4"), ==, hash);

  static const char *const EDITS[][3] = {
      {"curve", "5", "hp=101"},
      {"breeds", "base", "sight=50"},
      {"breeds", "base", "evasion=1"},
      {"passives", "spikes", "percent=11"},
      {"slots", "#1", "iv=0..30"},
      {"encounters", "e", "time_limit=9"},
      {"players", "hero", "behaviour=tank"},
      {"rules", "damage", "formula==amount"},
      {"breeds", "elder", "name=older"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(EDITS); i++) {
    guint64 before = hash;
    hash = hash_after(document, EDITS[i][0], EDITS[i][1], EDITS[i][2]);
    g_assert_cmpuint(hash, !=, before);
  }
}

static void test_hash_of_match_ups(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp\na|1\nb|1", "players", "name|hp\np|1\nq|1", NULL);
  const MsRow *rows = ms_table_rows(ms_document_table(document, MS_TABLE_BREEDS));
  const MsRow aba[] = {rows[0], rows[1], rows[0]}, abb[] = {rows[0], rows[1], rows[1]};
  const MsMatchup matchups[] = {
      {.rows = rows, 1},
      {.rows = rows, 2},
      {.rows = aba, 3},
      {.rows = abb, 3},
      {.rows = rows, 1, .has_player = true, ms_test_row(document, "players", "q")},
      {.rows = rows, 1, .has_player_level = true, 0},
      {.rows = rows, 1, .has_player_level = true, 2},
      {.rows = rows, 1, .match_level = true},
      {.rows = rows, 1, .time_limit = 7},
      {.rows = rows, 1, .extras = rows, 1},
      {.rows = rows, 1, .extras = rows + 1, 1},
  };
  guint64 hashes[G_N_ELEMENTS(matchups)];
  for (guint i = 0; i < G_N_ELEMENTS(matchups); i++) {
    g_autoptr(MsSnapshot) snapshot = ms_snapshot_build(document, &matchups[i], NULL);
    g_autoptr(MsSnapshot) again = ms_snapshot_build(document, &matchups[i], NULL);
    hashes[i] = ms_snapshot_hash(snapshot);
    g_assert_cmpuint(ms_snapshot_hash(again), ==, hashes[i]);
    for (guint earlier = 0; earlier < i; earlier++)
      g_assert_cmpuint(hashes[earlier], !=, hashes[i]);
  }
}

static void assert_blocked(const char *table, const char *row, const char *cells,
                           const char *column, const char *words) {
  g_autoptr(MsDocument) document = ms_sample_reference();
  ms_test_fill(document, table, row, cells);
  g_auto(MsSnapshotNotes) notes = {0};
  g_autoptr(GError) error = NULL;
  MsMatchup matchup = ms_test_matchup(document, 0);
  g_assert_null(ms_snapshot_build_noting(document, &matchup, &notes, &error));
  g_assert_error(error, MS_ERROR, MS_ERROR_DATA);
  g_test_message("%s", error->message);
  g_assert_nonnull(strstr(error->message, words));
  g_assert_cmpstr(ms_column_name(notes.blocker.column), ==, column);
}

static void test_blockers(void) {
  assert_blocked("breeds", "grunt", "damage=lots", "damage", "breeds, row 1 (grunt), damage");
  assert_blocked("breeds", "bog", "parent=grnt", "parent", "grunt");
  assert_blocked("breeds", "grunt", "hp=", "hp", "“grunt” has no hit points");
  assert_blocked("breeds", "pod", "abstract=true", "breed", "abstract");
  assert_blocked("skills", "fan", "speed=", "speed", "skills, row 1 (fan), speed");
  assert_blocked("steps", "#1", "anchor=step|index=3", "index", "steps, row 1");
  assert_blocked("rules", "damage", "formula==amont", "formula", "amont");
  assert_blocked("encounters", "reference", "pick=one", "weight", "slots, row 1");
  assert_blocked("encounters", "reference", "time_limit=1e9", "time_limit", "86,400");
}

static void test_unrelated_errors(void) {
  g_autoptr(MsDocument) document = ms_sample_reference();
  guint64 hash = hash_after(document, "breeds", "grunt", "");
  g_assert_cmpuint(hash_after(document, "breeds", "grunt", "color=reddish"), ==, hash);
  g_assert_cmpuint(hash_after(document, "passives", "slow", "breed=nobody"), ==, hash);
}

static char *dup_caveats(MsDocument *document) {
  g_auto(MsSnapshotNotes) notes = {0};
  MsMatchup matchup = ms_test_matchup(document, 0);
  g_autoptr(MsSnapshot) snapshot = ms_snapshot_build_noting(document, &matchup, &notes, NULL);
  g_auto(GStrv) caveats = ms_snapshot_dup_caveats(snapshot, (const char *const *)notes.caveats);
  return g_strjoinv("\n", caveats);
}

#define COMPLETE "hp=30|damage=3|speed=2|range=1|cooldown=1"

static void test_caveats(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel(COMPLETE "|variance=1", COMPLETE, 5, "passives",
                   "name|kind|breed\nown|custom\nsplit|spawn_on_death|m", NULL);
  ms_assert_dup(dup_caveats(document), "");
  ms_test_fill(document, "breeds", "m", "variance=|speed=|cooldown=|passives=own");
  ms_test_fill(document, "slots", "#1", "level=5");
  ms_assert_dup(dup_caveats(document),
                "Custom passives are not simulated: “own”.\n"
                "The slot’s level changes no stat of “m”, as no formula there reads it.\n"
                "Left at their defaults for “m”: speed 3, cooldown 1.");
  ms_test_cast(document, COMPLETE "|hp==level|passives=split|defense=3", "defense=3");
  ms_test_fill(document, "slots", "#1", "distance=5..6");
  ms_assert_dup(dup_caveats(document),
                "The player cannot hurt “m”, so that fight cannot be won.\n"
                "“m” cannot hurt the player.\n"
                "The dead keep spawning more through “split”, so the fight may have no end.");
}

static void test_caveats_on_odd_data(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel(COMPLETE "|cooldown==none", COMPLETE "|passives=split|skills=zap", 5, "passives",
                   "name|kind|breed\nsplit|spawn_on_death|m", "skills",
                   "name|kind|radius|damage\nzap|area|1|1", NULL);
  ms_test_fill(document, "slots", "#1", "count=0..1");
  ms_assert_dup(
      dup_caveats(document),
      "The fight ends with the player’s death, so nothing spawns from its “split”.\n"
      "A slot’s count can be 0, and a fight without monsters counts as a win in no time.\n"
      "With next to no cooldown, “m”, “zap” can strike 60 times a second.");
}

static void test_caveat_on_stats_that_no_rule_reads(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel(COMPLETE "|defense=2|accuracy=100", COMPLETE "|evasion=5", 1, NULL);
  ms_assert_dup(dup_caveats(document), "");
  ms_test_type(document, "rules", "damage", "formula", "=amount");
  ms_test_type(document, "rules", "hit_chance", "formula", "=90");
  ms_assert_dup(dup_caveats(document), "The columns “defense”, “evasion” play no part in this "
                                       "fight, as no formula or rule here reads them.");
  ms_test_cast(document, "hp==defense*10|accuracy=0", "evasion=");
  ms_assert_dup(dup_caveats(document), "The column “accuracy” plays no part in this fight, as no "
                                       "formula or rule here reads it.");
}

static void test_caveat_on_bursts(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel(COMPLETE "|mana=9|skills=zap", COMPLETE, 1, "skills",
                   "name|damage|range|cost\nzap|1|5|5", NULL);
  ms_assert_events(document, 0.5, CAST, "m", "0:zap");
  ms_assert_dup(dup_caveats(document), "");
  ms_test_type(document, "breeds", "m", "mana", "10");
  ms_test_type(document, "skills", "zap", "when", "=target.hp_now > 5");
  ms_assert_events(document, 0.5, CAST, "m", "0:zap 1:zap");
  ms_assert_dup(dup_caveats(document),
                "With next to no cooldown, “zap” can strike 60 times a second.");
}

static void test_caveat_on_a_pattern_without_steps(void) {
  g_autoptr(MsDocument) document = ms_test_duel(COMPLETE "|patterns=rest", COMPLETE "|variance=1",
                                                1, "patterns", "name|cooldown\nrest|2", NULL);
  ms_assert_dup(dup_caveats(document),
                "A pattern without steps only makes its monster wait: “rest”.");
  /* It rests for the first second of every three. */
  ms_assert_events(document, 4.5, HIT, "p", "60:3 120:3 240:3");
}

static void test_looked_up_tables_follow_edits(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel("hp=99|speed=0", "hp=9|range=9", 1, "base", "name|power:int\nx|3", "chart",
                   "name|hit:int\ndefault|=lookup(\"base\", \"x\", \"power\")*2\nspare|1", "rules",
                   "name|formula\ndamage|=lookup(\"chart\", element, \"hit\")", NULL);
  ms_assert_events(document, 0.5, HIT, "m", "0:6");
  ms_test_type(document, "base", "x", "power", "4");
  ms_assert_events(document, 0.5, HIT, "m", "0:8");
  ms_document_undo(document);
  ms_assert_events(document, 0.5, HIT, "m", "0:6");

  MsEdit *trial = ms_edit_begin(document, "");
  ms_edit_set(trial, ms_test_column(document, "base", "power"), ms_test_row(document, "base", "x"),
              "5");
  ms_assert_events(document, 0.5, HIT, "m", "0:10");
  ms_edit_cancel(trial);
  ms_assert_events(document, 0.5, HIT, "m", "0:6");

  ms_test_type(document, "chart", "#1", "name", "old");
  ms_test_type(document, "chart", "#2", "name", "default");
  ms_assert_events(document, 0.5, HIT, "m", "0:1");
}

static void test_other_rows_are_read_in_the_fight(void) {
  g_autoptr(MsDocument) document = ms_test_duel(
      "hp=999|speed=0|damage=0|defense==tier(\"tiers\", level, \"guard\")", "hp=9|range=9", 1,
      "tiers", "name|guard:int\n1|1\n10|2\n20|3", "elements", "name|power:int\ndefault|500", "loot",
      "name|owner:text|gold:int\nx|m_12|30\ny|m_12|40\nz|m_1|9", "rules",
      "name|formula\nkey|=defender.name & \"_\" & defender.level\n"
      "damage|=attacker.element.power + sumif(\"loot\", \"owner\", key, \"gold\") + defender.defense",
      NULL);
  ms_test_fill(document, "slots", "#1", "level=12");
  ms_assert_events(document, 0.5, HIT, "m", "0:572");
  ms_test_type(document, "loot", "z", "owner", "m_12");
  ms_test_type(document, "elements", "default", "power", "600");
  ms_assert_events(document, 0.5, HIT, "m", "0:681");
}

static void test_joined_names_are_reached(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel("hp=99|speed=0|damage=0|passives==\"skin\" & level", "hp=99|range=9|damage=10",
                   1, "passives", "name|kind|percent\nskin1|thorns|10\nskin2|thorns|50", NULL);
  ms_test_fill(document, "slots", "#1", "level=2");
  ms_assert_events(document, 0.5, HIT, "m", "0:10");
  g_assert_cmpfloat(ms_test_mean_damage(document, 0.5, 1), ==, 5);
}

static void test_looked_up_cells(void) {
  g_autoptr(MsDocument) document = ms_test_duel(
      "level=2|hp==lookup(\"curve\", level, \"hp\")", "hp=9|damage==lookup(\"curve\", 1, \"hit\")",
      1, "curve", "name|hp:int|hit:int\n1|10|1\n2|20|2\n3|30|3\n4|40|4", "chart",
      "name|factor:number\ndefault|1\ndark|2", "rules",
      "name|formula\ndamage|=amount * lookup(\"chart\", element, \"factor\")", NULL);
  ms_test_fill(document, "slots", "#1", "level=2..3");
  g_auto(MsSnapshotNotes) notes = {.trace_lookups = true};
  MsMatchup matchup = ms_test_matchup(document, 0);
  ms_snapshot_unref(ms_snapshot_build_noting(document, &matchup, &notes, NULL));
  g_autoptr(GString) found = g_string_new(NULL);
  for (guint i = 0; i < notes.cells->len; i++) {
    MsReachedCell cell = g_array_index(notes.cells, MsReachedCell, i);
    const MsTable *table = ms_column_table(cell.column);
    if (ms_table_kind(table) == MS_TABLE_USER)
      g_string_append_printf(found, " %s:%s", ms_row_name(table, cell.row),
                             ms_column_name(cell.column));
  }
  g_assert_cmpstr(found->str, ==, " 1:hit 2:hp 3:hp default:factor");
}

static void test_reached_cells(void) {
  g_autoptr(MsDocument) document = family();
  g_auto(MsSnapshotNotes) notes = {0};
  MsMatchup matchup = ms_test_matchup(document, 0);
  ms_snapshot_unref(ms_snapshot_build_noting(document, &matchup, &notes, NULL));
  guint n_powers = 0;
  for (guint i = 0; i < notes.cells->len; i++) {
    MsReachedCell cell = g_array_index(notes.cells, MsReachedCell, i);
    g_assert_cmpstr(ms_column_name(cell.column), !=, "notes");
    n_powers += g_str_equal(ms_column_name(cell.column), "power") &&
                cell.row == ms_test_row(document, "breeds", "elder");
  }
  g_assert_cmpuint(n_powers, ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/snapshots/individuals-agree-with-sheet", test_individuals_agree_with_sheet);
  g_test_add_func("/snapshots/individual-that-fails", test_individual_that_fails);
  g_test_add_func("/snapshots/scales", test_scales);
  g_test_add_func("/snapshots/rolls-for-each-unit", test_rolls_for_each_unit);
  g_test_add_func("/snapshots/drawing-slots", test_drawing_slots);
  g_test_add_func("/snapshots/rolled-weights", test_rolled_weights);
  g_test_add_func("/snapshots/narrow-arena", test_narrow_arena);
  g_test_add_func("/snapshots/slots-replace-any-column", test_slots_replace_any_column);
  g_test_add_func("/snapshots/abstract-breed", test_abstract_breed);
  g_test_add_func("/snapshots/choice-of-player", test_choice_of_player);
  g_test_add_func("/snapshots/hash", test_hash);
  g_test_add_func("/snapshots/hash-of-match-ups", test_hash_of_match_ups);
  g_test_add_func("/snapshots/blockers", test_blockers);
  g_test_add_func("/snapshots/unrelated-errors", test_unrelated_errors);
  g_test_add_func("/snapshots/caveats", test_caveats);
  g_test_add_func("/snapshots/reached-cells", test_reached_cells);
  g_test_add_func("/snapshots/caveats-on-odd-data", test_caveats_on_odd_data);
  g_test_add_func("/snapshots/caveat-on-unread-stats", test_caveat_on_stats_that_no_rule_reads);
  g_test_add_func("/snapshots/caveat-on-bursts", test_caveat_on_bursts);
  g_test_add_func("/snapshots/pattern-without-steps", test_caveat_on_a_pattern_without_steps);
  g_test_add_func("/snapshots/needed-value-rolled-empty", test_needed_value_rolled_empty);
  g_test_add_func("/snapshots/looked-up-tables", test_looked_up_tables_follow_edits);
  g_test_add_func("/snapshots/looked-up-cells", test_looked_up_cells);
  g_test_add_func("/snapshots/other-rows", test_other_rows_are_read_in_the_fight);
  g_test_add_func("/snapshots/joined-names", test_joined_names_are_reached);
  return g_test_run();
}
