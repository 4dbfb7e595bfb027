/* Each recipe in a fight, against hit points worked out by hand.
 *
 * The player p has 100 hp and the monster m 1,000. Each hits for 10 at 0 s, 1 s, 2 s and so on, or
 * once a round, p first. In a party, p is joined by q, who has 20 hp and a defense of 10. */
#include "fight/duels.h"
#include "model/rename.h"
#include "recipes/mechanics.h"

typedef struct {
  const char *recipe, *owner, *settings;
  double time;         /* when the fight is stopped */
  double ours, theirs; /* the hit points then left */
  const char *player, *monster;
  const char *distance;
  bool party;
} Case;

#define HITS_ONCE "cooldown=100"
#define SHOOTS_ONCE "cooldown=100|range=50|speed=0"
#define HUNTS_THE_WEAK "range=50|prefer==-target.hp_now"

static const Case IN_REAL_TIME[] = {
    /* Three hits of 15. */
    {"critical-hits", "p", "chance=100|bonus=50", 2.5, 70, 955},
    /* A hit of 8, and three ticks of 5. */
    {"poison", "p", "chance=100", 5.5, 40, 977, HITS_ONCE, "defense=2"},
    /* Nine hits, and two ticks of two stacks. */
    {"bleed", "p", "stacks=2", 2.5, 70, 1000 - 90 - 8, "cooldown=0.3"},
    /* A hit of 8, and three ticks of 6. */
    {"burn", "p", "chance=100", 5.5, 40, 974, HITS_ONCE, "defense=2"},
    /* It hits at 2.5, 3.5 and 4.5. */
    {"stun", "p", "chance=100|duration=2.5", 4.9, 70, 990, HITS_ONCE},
    /* It waits 2 s, walks 6 at 3 a second, and hits at 4 and 5. */
    {"root", "p", "chance=100", 5.5, 80, 990, SHOOTS_ONCE, "range=2", "8"},
    /* Five attacks, and zaps of 7 at 2.5, 3.5 and 4.5. */
    {"silence", "p", "chance=100|duration=2.5", 4.9, 100 - 50 - 21, 990, HITS_ONCE, "skills=zap"},
    /* It walks 6 at 1.5 a second, and hits at 4 and 5. */
    {"slow", "p", "reduction=50|duration=9", 5.5, 80, 990, SHOOTS_ONCE, "range=2", "8"},
    /* 7, 7, 7, 10, 10. */
    {"weaken", "p", "reduction=30|duration=2.5", 4.5, 59, 990, HITS_ONCE},
    /* 5, 7, 9, 10, 10. */
    {"armour-break", "p", "", 4.5, 50, 959, NULL, "defense=5"},
    /* 10, 10, 10, 20, 20. */
    {"execute", "p", "threshold=70", 4.5, 50, 30, NULL, "hp=100"},
    /* The first 5 are lost on full health. */
    {"lifesteal", "p", "share=50", 2.5, 80, 970},
    /* All three go to p, where q would have lost nothing. */
    {"taunt", "p", "", 2.5, 90, 940, "range=50", HUNTS_THE_WEAK, .party = true},
    /* From 7 it walks 5.5, and hits at 1.83 and 2.83. */
    {"knockback", "p", "distance=5", 3.5, 80, 990, SHOOTS_ONCE, NULL, "2"},
    {"shield", "p", "points=25", 3.5, 85, 960},
    /* Three hits of 6. */
    {"block", "p", "chance=100|reduction=40", 2.5, 82, 970},
    /* Three hits, and three counters of 5. */
    {"counter", "p", "chance=100|share=50", 2.5, 70, 955},
    {"regeneration", "p", "", 2.5, 76, 970},
    /* Zaps of 7 for 4 mana, at 0, 2 and 4. */
    {"mana-regeneration", "p", "", 4.5, 50, 1000 - 50 - 21, "mana=4|skills=paid zap"},
    /* Both hit for 15. */
    {"aura", "p", "bonus=50", 0.5, 120, 970, "range=50", HUNTS_THE_WEAK, .party = true},
    {"explode", "m", "", 9, 70, 0, NULL, "hp=10"},
    /* It leaves two imps of 10 hp. */
    {"split", "m", "breed=imp", 0.5, 100, 20, "damage=11", "hp=11"},
    /* It gets up with 15 at 2 s, and dies for good at 4, after four hits of its own. */
    {"revive", "m", "", 9, 60, 0, NULL, "hp=30"},
    /* 10, 15, 15. */
    {"boss-phase", "m", "", 2.5, 60, 10, NULL, "hp=40"},
    /* Hits at 0, 0.5, 1, 1.5 and 2. */
    {"haste", "p", "bonus=100", 2.25, 70, 950},
    /* Healed by 30 at 2 s, and not again before 6. */
    {"heal-ally", "p", "", 5.5, 70, 940},
    /* Ten hits, less its one potion. */
    {"potion", "p", "healing=30|uses=1", 9.5, 30, 900},
    /* Both hit, and then q falls and is back with 10. */
    {"resurrect", "p", "", 0.5, 110, 980, "range=50", HUNTS_THE_WEAK "|damage=99", .party = true},
    /* Two imps of 10 hp at 0 s and two at 10, which is the limit. */
    {"summon", "m", "breed=imp", 21, 100, 1040, "damage=0", "damage=0"},
    /* The dash itself, and then hits at 0 and 1 from a player that cannot walk. */
    {"dash", "p", "", 1.5, 100, 970, "speed=0", "behaviour=dummy", "7"},
};

static const Case IN_TURNS[] = {
    {"critical-hits", "p", "chance=100|bonus=50", 3, 70, 955},
    /* Each round, a hit of 8 and a tick of 5. */
    {"poison", "p", "chance=100", 3, 70, 961, NULL, "defense=2"},
    /* Ticks of 2, 4 and 4. */
    {"bleed", "p", "stacks=2", 3, 70, 960},
    /* Each round, a hit of 8 and a tick of 6. */
    {"burn", "p", "chance=100", 3, 70, 958, NULL, "defense=2"},
    {"stun", "p", "chance=100", 3, 100, 970},
    /* It attacks for 10, and never zaps for 7. */
    {"silence", "p", "chance=100", 3, 70, 970, NULL, "skills=zap"},
    /* It is first in round 1, and dead before its turn in round 2. */
    {"slow", "p", "reduction=50", 3, 90, 0, NULL, "speed=4|hp=20"},
    {"weaken", "p", "reduction=30", 3, 79, 970},
    /* 5, 7, 9. */
    {"armour-break", "p", "", 3, 70, 979, NULL, "defense=5"},
    /* 10, 10, 20. */
    {"execute", "p", "threshold=80", 3, 70, 60, NULL, "hp=100"},
    {"lifesteal", "p", "share=50", 3, 80, 970},
    {"taunt", "p", "", 3, 90, 940, NULL, HUNTS_THE_WEAK, .party = true},
    {"shield", "p", "points=25", 3, 95, 970},
    {"block", "p", "chance=100|reduction=40", 3, 82, 970},
    {"counter", "p", "chance=100|share=50", 3, 70, 955},
    /* The first 3 are lost on full health. */
    {"regeneration", "p", "", 3, 76, 970},
    /* A zap, an attack, a zap. */
    {"mana-regeneration", "p", "", 3, 70, 976, "mana=4|skills=paid zap"},
    {"explode", "m", "radius=0", 3, 70, 0, NULL, "hp=10"},
    {"split", "m", "breed=imp", 1, 100, 20, "damage=11", "hp=11"},
    {"revive", "m", "", 9, 60, 0, NULL, "hp=30"},
    {"boss-phase", "m", "", 3, 60, 10, NULL, "hp=40"},
    /* It spends round 1 on the skill, and is then first, so m has no third turn. */
    {"haste", "p", "bonus=100", 3, 80, 0, NULL, "speed=4|hp=20"},
    /* It spends round 4 healing from 70. */
    {"heal-ally", "p", "", 4, 90, 970},
    /* It spends round 7 drinking, at 40. */
    {"potion", "p", "healing=30|uses=1", 8, 50, 930},
    {"resurrect", "p", "", 1, 110, 1000, NULL, HUNTS_THE_WEAK "|damage=99|speed=4|defense=10",
     .party = true},
    {"summon", "m", "breed=imp", 3, 100, 1020, "damage=0", "damage=0"},
};

static MsDocument *new_fight(const Case *test, const char *timing) {
  MsDocument *document = ms_test_document(
      "breeds", "name|hp|damage\nm|1000|10\nimp|10", "players",
      "name|hp|damage|defense|range|members\np|100|10\nq|20|10|10|50\nparty|||||p; q", "skills",
      "name|damage|cooldown|cost\nzap|7|1\npaid zap|7|1|4", "encounters", "name|pick\ne|all",
      "slots", "encounter|breed|distance\ne|m|1", NULL);
  ms_test_type(document, "game", "#1", "timing", timing);
  ms_test_cast(document, test->monster ? test->monster : "", test->player ? test->player : "");
  if (test->distance)
    ms_test_type(document, "slots", "#1", "distance", test->distance);
  if (test->party)
    ms_test_type(document, "encounters", "e", "target_player", "party");
  ms_test_add_mechanic(document, *test->owner == 'p' ? "players" : "breeds", test->owner,
                       test->recipe, test->settings);
  return document;
}

static void fight_case(const Case *test, const char *timing) {
  g_autoptr(MsDocument) document = new_fight(test, timing);
  g_autoptr(MsFight) fight = ms_test_fight(document, test->time);
  const MsOutcome *outcome = ms_fight_run(fight);
  g_assert_cmpstr(outcome->fault, ==, NULL);
  g_assert_cmpfloat(outcome->hp_left, ==, test->ours);
  g_assert_cmpfloat(outcome->monster_hp_left, ==, test->theirs);
}

static void test_in_real_time(gconstpointer test) {
  fight_case(test, "real_time");
}

static void test_in_turns(gconstpointer test) {
  fight_case(test, "turns");
}

/* Five hits of 10, a fifth of them doubled, are 60. Over 2,000 fights the standard error is 0.2. */
static void test_a_chance_is_drawn(void) {
  g_autoptr(MsDocument) document =
      new_fight(&(Case){"critical-hits", "m", "", .player = "hp=200"}, "real_time");
  g_assert_cmpfloat_with_epsilon(ms_test_mean_damage(document, 4.5, 2000), 60, 0.8);
}

/* One m, two imps and four motes, though the small inherit the splitting of the large. */
static void test_splitting_ends(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|parent|hp\nm||30\nimp|m|20\nmote|imp|10", "encounters",
                       "name|pick\ne|all", "slots", "encounter|breed\ne|m", NULL);
  ms_test_add_mechanic(document, "breeds", "m", "split", "breed=imp");
  ms_test_add_mechanic(document, "breeds", "imp", "split", "breed=mote");
  MsEdit *edit = ms_edit_begin(document, "Rename");
  ms_edit_rename_row(edit, ms_document_table(document, MS_TABLE_BREEDS),
                     ms_test_row(document, "breeds", "imp"), "drop");
  g_assert_true(ms_edit_commit(edit, NULL));
  g_autoptr(MsFight) fight = ms_test_fight(document, 60);
  g_assert_cmpint(ms_fight_run(fight)->n_kills, ==, 7);
}

static void test_none_is_left_out(void) {
  g_autoptr(GPtrArray) recipes = ms_recipes_load("en");
  g_assert_cmpuint(recipes->len, ==, G_N_ELEMENTS(IN_REAL_TIME));
  guint n_in_turns = 0;
  for (guint i = 0; i < recipes->len; i++) {
    const MsRecipe *recipe = recipes->pdata[i];
    g_assert_cmpstr(recipe->id, ==, IN_REAL_TIME[i].recipe);
    if (recipe->timings == MS_IN_ANY_TIMING && n_in_turns++ < G_N_ELEMENTS(IN_TURNS))
      g_assert_cmpstr(recipe->id, ==, IN_TURNS[n_in_turns - 1].recipe);
  }
  g_assert_cmpuint(n_in_turns, ==, G_N_ELEMENTS(IN_TURNS));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_set_nonfatal_assertions();
  for (guint i = 0; i < G_N_ELEMENTS(IN_REAL_TIME); i++) {
    g_autofree char *path = g_strconcat("/recipes/real-time/", IN_REAL_TIME[i].recipe, NULL);
    g_test_add_data_func(path, &IN_REAL_TIME[i], test_in_real_time);
  }
  for (guint i = 0; i < G_N_ELEMENTS(IN_TURNS); i++) {
    g_autofree char *path = g_strconcat("/recipes/turns/", IN_TURNS[i].recipe, NULL);
    g_test_add_data_func(path, &IN_TURNS[i], test_in_turns);
  }
  g_test_add_func("/recipes/a-chance-is-drawn", test_a_chance_is_drawn);
  g_test_add_func("/recipes/splitting-ends", test_splitting_ends);
  g_test_add_func("/recipes/none-is-left-out", test_none_is_left_out);
  return g_test_run();
}
