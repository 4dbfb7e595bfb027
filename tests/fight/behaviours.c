/* The state machine, the simulated player, the side view and the keys. */
#include "fight/data/geometry.h"
#include "fight/duels.h"

/* A standing monster casts the skill s on the player, once. */
static MsDocument *ambush(const char *skill, const char *player) {
  MsDocument *document =
      ms_test_duel("hp=9999|speed=0|range=0|patterns=once",
                   "hp=9999|damage=1|radius=0|speed=10|range=3|reaction=300", 2, "skills",
                   "name|kind|damage\ns|area|1", "patterns", "name|recovery\nonce|100", "steps",
                   "pattern|skill|anchor\nonce|s|target", "arenas", "name|view\nside|side", NULL);
  ms_test_fill(document, "skills", "s", skill);
  ms_test_fill(document, "players", "p", player);
  return document;
}

static void test_dodge(void) {
  /* It notices at 18, and is clear of a radius of 3 after 19 more. */
  g_autoptr(MsDocument) document = ambush("radius=3|warning=0.617", "range=9|cooldown=0.25");
  ms_assert_events(document, 1, HIT, "p", "");
  ms_assert_events(document, 1, STATE, "p", "0:attack 18:dodge 37:attack");
  ms_assert_events(document, 1, HIT, "m", "0:1 15:1 37:1 52:1");
  ms_test_fill(document, "skills", "s", "warning=0.6");
  ms_assert_events(document, 1, HIT, "p", "36:1");
  ms_test_fill(document, "skills", "s", "warning=2");
  ms_test_fill(document, "players", "p", "behaviour=tank");
  ms_assert_events(document, 3, HIT, "p", "120:1");
}

static void test_reactions_are_rolled(void) {
  /* Of 200..480 ms, those that round to 23 ticks or fewer are in time: up to 391. */
  g_autoptr(MsDocument) document = ambush("radius=3|warning=0.7", "reaction=200..480");
  g_assert_cmpfloat_with_epsilon(ms_test_mean_damage(document, 1, 10000), 89.0 / 281, 0.015);
}

static void test_stays_out(void) {
  /* The monster stands 2 inside the zone's edge and beyond the player's reach from outside. */
  g_autoptr(MsDocument) document = ambush("radius=4|warning=1|duration=3|interval=0.1", "range=1");
  g_assert_cmpfloat(ms_test_mean_damage(document, 6, 50), ==, 0);
  g_autoptr(MsFight) fight = ms_test_fight(document, 6);
  ms_fight_run_until(fight, 240);
  g_assert_cmpint(ms_test_unit(fight, 0).state, ==, MS_STATE_MOVE);
  ms_fight_run_until(fight, 300);
  g_assert_cmpint(ms_test_unit(fight, 0).state, ==, MS_STATE_ATTACK);
}

static void test_sidesteps_shots(void) {
  g_autoptr(MsDocument) document =
      ambush("kind=projectile|radius=0.5|speed=10|duration=3|count=3|spread=4", "range=20");
  ms_test_fill(document, "steps", "#1", "anchor=caster");
  ms_test_fill(document, "slots", "#1", "distance=10");
  g_assert_cmpfloat(ms_test_mean_damage(document, 3, 50), ==, 0);
  ms_test_fill(document, "skills", "s", "speed=40");
  g_assert_cmpfloat(ms_test_mean_damage(document, 3, 50), ==, 1);
}

static void test_jump_and_parry(void) {
  for (const char *const *view = (const char *const[]){"arena=", "arena=side", NULL}; *view;
       view++) {
    g_autoptr(MsDocument) document =
        ambush("radius=99|warning=1|jumpable=true", "speed=0|jump=0.5|parry=0.2");
    ms_test_fill(document, "encounters", "e", *view);
    ms_assert_events(document, 2, STATE, "p", "0:attack 45:jump 75:attack");
    ms_assert_events(document, 2, AVOID, "p", "60");
    ms_test_fill(document, "skills", "s", "jumpable=false|parryable=true");
    ms_assert_events(document, 2, STATE, "p", "0:attack 54:parry 66:attack");
    ms_assert_events(document, 2, HIT, "p", "");
    ms_test_fill(document, "skills", "s", "warning=0.25");
    ms_assert_events(document, 2, HIT, "p", "15:1");
  }
}

static double distance_from_start(MsDocument *document, int tick) {
  g_autoptr(MsFight) fight = ms_test_fight(document, 9);
  ms_fight_run_until(fight, tick + 1);
  return hypot(ms_test_unit(fight, 0).at.x, ms_test_unit(fight, 0).at.y);
}

/* From noticing at 18 until the hit at 60, it can walk 7. */
static void test_stands_to_jump_what_it_cannot_outrun(void) {
  for (const char *const *view = (const char *const[]){"arena=", "arena=side", NULL}; *view;
       view++) {
    g_autoptr(MsDocument) document = ambush("radius=7.1|warning=1|jumpable=true", "jump=0.5");
    ms_test_fill(document, "encounters", "e", *view);
    g_assert_cmpfloat(distance_from_start(document, 44), ==, 0);
    ms_assert_events(document, 2, AVOID, "p", "60");
    /* It walks when it has no jump for this one, if that gets it out in time. */
    ms_test_fill(document, "skills", "s", "jumpable=false");
    g_assert_cmpfloat(distance_from_start(document, 44), ==, 0);
    ms_test_fill(document, "skills", "s", "radius=6.9");
    g_assert_cmpfloat_with_epsilon(distance_from_start(document, 42), 4, 1e-9);
    ms_assert_events(document, 2, HIT, "p", "");
    /* And when one jump would not save it from the later hits. */
    ms_test_fill(document, "skills", "s", "jumpable=true|duration=2|interval=0.5");
    g_assert_cmpfloat_with_epsilon(distance_from_start(document, 42), 4, 1e-9);
  }
}

static void test_stands_to_parry_a_wide_shot(void) {
  g_autoptr(MsDocument) document = ambush(
      "kind=projectile|radius=4|speed=10|duration=3|parryable=true", "speed=1|range=20|parry=0.2");
  ms_test_fill(document, "steps", "#1", "anchor=caster");
  ms_test_fill(document, "slots", "#1", "distance=14");
  g_assert_cmpfloat(distance_from_start(document, 59), ==, 0);
  ms_assert_events(document, 2, AVOID, "p", "60");
  ms_test_fill(document, "players", "p", "speed=6|parry=0");
  g_assert_cmpfloat_with_epsilon(distance_from_start(document, 38), 2, 1e-9);
}

static void test_action_delay(void) {
  g_autoptr(MsDocument) document =
      ambush("radius=99|warning=1|duration=2.1|interval=0.5|parryable=true",
             "speed=0|parry=0.2|action_delay=0.7");
  /* A parry from 54 to 66, and the next no sooner than 108. */
  ms_assert_events(document, 4, AVOID, "p", "60 120 180");
  ms_assert_events(document, 4, HIT, "p", "90:1 150:1");
}

static void test_stays_for_its_attacks(void) {
  /* The way out takes 19 ticks, so the attack at 90 is the last that leaves time before 120. */
  g_autoptr(MsDocument) document = ambush("radius=3|warning=2", "range=9|cooldown=0.5");
  ms_assert_events(document, 3, STATE, "p", "0:attack 91:dodge 110:attack");
  ms_assert_events(document, 3, HIT, "p", "");
}

/* A monster that stands and shoots puts a puddle halfway between itself and the player. */
static MsDocument *puddle(const char *skill) {
  MsDocument *document =
      ms_test_duel("hp=100|damage=12|speed=0|range=20|patterns=once",
                   "hp=200|damage=20|speed=6|range=2|cooldown=0.5", 12, "skills",
                   "name|kind|damage|warning|duration|interval|radius\ns|area|1|0.3|6|1|1",
                   "patterns", "name|recovery|cooldown|moves\nonce|0|99|true", "steps",
                   "pattern|skill|anchor\nonce|s|between", "arenas", "name|view\nside|side", NULL);
  ms_test_fill(document, "skills", "s", skill);
  ms_test_fill(document, "players", "p", "reaction=300");
  return document;
}

static int ticks_to_win(MsDocument *document) {
  g_autoptr(MsFight) fight = ms_test_fight(document, 30);
  g_assert_cmpint(ms_fight_run(fight)->result, ==, MS_RESULT_WIN);
  return ms_fight_outcome(fight)->ticks;
}

static void test_walks_round_a_puddle(void) {
  /* With no puddle it walks for 100 ticks and attacks for 120, and is shot four times. */
  g_autoptr(MsDocument) document = puddle("damage=30");
  g_assert_cmpint(ticks_to_win(document), <, 240);
  g_assert_cmpfloat(ms_test_mean_damage(document, 30, 20), ==, 4 * 12);
}

static void test_crosses_when_waiting_costs_more(void) {
  g_autoptr(MsDocument) document = puddle("damage=1");
  ms_test_fill(document, "encounters", "e", "arena=side");
  g_assert_cmpint(ticks_to_win(document), ==, 220);
  g_assert_cmpfloat(ms_test_mean_damage(document, 30, 20), ==, 4 * 12 + 1);
  ms_test_fill(document, "skills", "s", "damage=150");
  g_assert_cmpint(ticks_to_win(document), >, 378);
}

static void test_goes_in_for_an_attack(void) {
  /* It is in range at 30, inside a circle that falls at 100. The way out takes 15 ticks, so there
   * is time for the attacks at 30 and 60, but not for that at 90. */
  g_autoptr(MsDocument) document =
      ms_test_duel("hp=9999|speed=0|damage=0|patterns=once",
                   "hp=9999|damage=10|speed=6|range=2|radius=0|cooldown=0.5|reaction=200", 5,
                   "skills", "name|kind|damage|radius|warning\ns|area|900|3.45|1.6667", "patterns",
                   "name|recovery\nonce|100", "steps", "pattern|skill|anchor\nonce|s|caster", NULL);
  ms_assert_events(document, 1.8, HIT, "m", "30:10 60:10");
  ms_assert_events(document, 1.8, HIT, "p", "");
}

static void test_prefers_the_longer_defence(void) {
  /* Two blows that it cannot walk out of land at 24 and 36, and it notices the second at 30. A jump
   * from 18 to 48 covers both, and a parry from 18 to 33 only the first. */
  g_autoptr(MsDocument) document = ms_test_duel(
      "hp=9999|speed=0|damage=0|patterns=twice",
      "hp=9999|range=9|cooldown=0.6|jump=0.5|parry=0.25|reaction=300", 5, "skills",
      "name|kind|damage|radius|warning|jumpable|parryable\ns|area|30|20|0.4|true|true", "patterns",
      "name|recovery\ntwice|100", "steps", "pattern|time|skill\ntwice|0|s\ntwice|0.2|s", NULL);
  ms_assert_events(document, 1, HIT, "p", "");
}

static void test_gives_up_waiting(void) {
  /* The zone is gone for 0.6 s in every 2.1, which is too short to go in and out. Ten attacks take
   * 8.1 s and would cost it under 50 of its 500 hp. */
  g_autoptr(MsDocument) document = ms_test_duel(
      "hp=140|speed=0|damage=0|patterns=again", "hp=500|damage=14|speed=4|range=1.5|cooldown=0.9",
      5, "skills", "name|kind|damage|radius|warning|duration|interval\ns|area|3|3|1.2|1.5|0.5",
      "patterns", "name|recovery|cooldown\nagain|0.6|1", "steps",
      "pattern|time|skill|anchor\nagain|0.5|s|caster", NULL);
  g_autoptr(MsFight) fight = ms_test_fight(document, 45);
  g_assert_cmpint(ms_fight_run(fight)->result, ==, MS_RESULT_WIN);
}

static void test_dodges_away_from_a_pursuer(void) {
  /* The blast falls just behind it, so the shortest way out leads toward the monster, which has
   * come 1 of its 5 nearer by the time that it lands. */
  g_autoptr(MsDocument) document = ms_test_duel(
      "hp=9999|speed=1|damage=30|patterns=once", "hp=9999|speed=10|range=8|reaction=200", 5,
      "skills", "name|kind|damage|radius|warning\ns|area|50|1.5|1", "patterns",
      "name|recovery|moves\nonce|100|true", "steps",
      "pattern|skill|anchor|ratio\nonce|s|between|1.05", NULL);
  g_autoptr(MsFight) fight = ms_test_fight(document, 2);
  ms_fight_run_until(fight, 60);
  MsPoint player = ms_test_unit(fight, 0).at, monster = ms_test_unit(fight, 1).at;
  g_assert_cmpfloat(hypot(player.x - monster.x, player.y - monster.y), >, 4);
  g_assert_cmpfloat(ms_test_mean_damage(document, 2, 20), ==, 0);
}

static void test_last_step_stays_out(void) {
  /* The zone touches it within 2.45 of the monster, and the first step within range ends at 2.4. */
  g_autoptr(MsDocument) document = puddle("damage=30|radius=1.95");
  ms_test_fill(document, "breeds", "m", "damage=0");
  ms_test_fill(document, "players", "p", "speed=7|range=2.5|radius=0.5");
  ms_test_fill(document, "slots", "#1", "distance=8");
  ms_test_fill(document, "steps", "#1", "anchor=caster");
  g_assert_cmpint(ticks_to_win(document), <, 600);
  g_assert_cmpfloat(ms_test_mean_damage(document, 30, 20), ==, 0);
}

static void test_stops_running_when_it_is_over(void) {
  /* Two lanes cross on the player, and hit at 33. Leaving one takes until 31 and both until 35, so
   * it runs along the other, whose end is 20 away. */
  g_autoptr(MsDocument) document = ms_test_duel(
      "hp=9999|speed=0|range=0|patterns=once", "hp=9999|radius=0|speed=10|range=1|reaction=300", 1,
      "skills", "name|kind|damage|shape|length|width|warning\ns|area|900|rectangle|40|4|0.55",
      "patterns", "name|recovery\nonce|100", "steps",
      "pattern|skill|anchor|aim|angle|x|y\nonce|s|target|world|0|-20|0\nonce|s|target|world|90|0|-20",
      NULL);
  ms_assert_events(document, 3, HIT, "p", "33:900");
  /* It has run for 16 ticks by then, and is back within as many. */
  g_autoptr(MsFight) fight = ms_test_fight(document, 3);
  for (guint number = 0; number < 20; number++) {
    ms_fight_reset(fight, 1, number);
    ms_fight_run_until(fight, 52);
    g_assert_cmpint(ms_test_unit(fight, 0).state, ==, MS_STATE_ATTACK);
  }
}

static void test_dodges_away_from_a_monster(void) {
  /* The circle falls just behind the player, so the shortest way out leads to the monster. */
  g_autoptr(MsDocument) document = ambush("radius=2|warning=1|damage=20", "range=9");
  ms_test_fill(document, "breeds", "m", "damage=30|range=2");
  ms_test_fill(document, "patterns", "once", "moves=true");
  ms_test_fill(document, "slots", "#1", "distance=3");
  ms_test_fill(document, "steps", "#1", "anchor=between|ratio=1.1");
  g_assert_cmpfloat(ms_test_mean_damage(document, 3, 20), ==, 0);
}

static void test_ignores_what_cannot_hurt(void) {
  g_autoptr(MsDocument) document = ambush("radius=3|warning=1|damage=5", "defense=5");
  ms_assert_events(document, 2, STATE, "p", "0:attack");
}

static void test_members_notice_for_themselves(void) {
  /* A parry must begin within 24 ticks, so each of two is too late from 409 ms on: 72 in 281. */
  g_autoptr(MsDocument) document =
      ambush("radius=9|warning=0.4|parryable=true", "reaction=200..480|speed=0|parry=0.5");
  g_autoptr(MsSnapshot) snapshot = ms_test_party(document, 1, 2);
  g_autoptr(MsFight) fight = ms_fight_new(snapshot);
  double just_one = 0, late = 72.0 / 281;
  for (guint number = 0; number < 4000; number++) {
    ms_fight_reset(fight, 1, number);
    const double *left = ms_outcome_figure(ms_fight_run(fight), MS_FIGURE_MEMBER_HP);
    just_one += left[0] != left[1];
  }
  g_assert_cmpfloat_with_epsilon(just_one / 4000, 2 * late * (1 - late), 0.03);
}

static void test_kiter_and_flight(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel("hp=100|damage=10|speed=3", "hp=200|damage=10|speed=6|range=5", 8, NULL);
  /* In range after 3 at 9 a second, it stands for ten hits, and takes eight. */
  g_assert_cmpfloat(ms_test_mean_damage(document, 0, 20), ==, 80);
  ms_test_fill(document, "players", "p", "behaviour=kiter");
  g_assert_cmpfloat(ms_test_mean_damage(document, 0, 20), ==, 0);
  g_autofree char *ending = ms_test_dup_ending(document, 0);
  g_assert_true(g_str_has_prefix(ending, "win"));
  ms_test_fill(document, "players", "p", "behaviour=fighter|flee_hp=90");
  g_assert_cmpfloat(ms_test_mean_damage(document, 6, 20), ==, 30);
}

static void test_kiter_does_not_twitch(void) {
  /* A step back just before an attack would take it out of range, and it would have to return. */
  g_autoptr(MsDocument) document = ms_test_duel(
      "hp=999|speed=2", "hp=9|damage=1|speed=5|range=6|cooldown=0.5|behaviour=kiter", 8, NULL);
  /* In range after 2 at 7 a second, it attacks on time from then on. */
  ms_assert_events(document, 2.5, HIT, "m", "18:1 48:1 78:1 108:1 138:1");
}

static double distance_walked(MsDocument *document, double seconds) {
  g_autoptr(MsFight) fight = ms_test_fight(document, seconds);
  MsPoint at = {0, 0};
  double walked = 0;
  while (ms_fight_step(fight)) {
    MsPoint next = ms_test_unit(fight, 0).at;
    walked += ms_length(ms_subtract(next, at));
    at = next;
  }
  return walked;
}

static void test_kiter_moves_only_for_a_reason(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel("hp=999|speed=0|range=2",
                   "hp=999|damage=1|speed=10|range=6|cooldown=0.5|behaviour=kiter", 5, NULL);
  g_assert_cmpfloat(distance_walked(document, 5), ==, 0);
  /* From nearer than halfway between the two ranges it steps back once, to 6 - 4/20. */
  ms_test_fill(document, "slots", "#1", "distance=3");
  g_assert_cmpfloat_with_epsilon(distance_walked(document, 5), 2.8, 1e-6);
  ms_assert_events(document, 2.2, HIT, "m", "0:1 30:1 60:1 90:1 120:1");
  /* No place in its own range is out of this one's. */
  ms_test_fill(document, "breeds", "m", "range=6|speed=3");
  g_assert_cmpfloat(distance_walked(document, 5), ==, 0);
}

static void test_kiter_stands_between_two_from_the_side(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel("hp=999|speed=1|range=1", "hp=999|damage=1|speed=6|range=8|behaviour=kiter", 4,
                   "arenas", "name|view\nside|side", NULL);
  ms_test_fill(document, "encounters", "e", "arena=side");
  ms_test_fill(document, "slots", "#1", "count=2");
  g_autoptr(MsFight) fight = ms_test_fight(document, 2);
  guint n_hemmed_in = 0;
  for (guint number = 0; number < 20; number++) {
    ms_fight_reset(fight, 1, number);
    bool is_hemmed_in = ms_test_unit(fight, 1).at.x * ms_test_unit(fight, 2).at.x < 0;
    double farthest = 0;
    while (ms_fight_step(fight))
      farthest = MAX(farthest, fabs(ms_test_unit(fight, 0).at.x));
    g_assert_true(is_hemmed_in ? farthest == 0 : farthest > 3);
    n_hemmed_in += is_hemmed_in;
  }
  g_assert_true(n_hemmed_in > 0 && n_hemmed_in < 20);
}

static void test_kiter_circles_whom_it_prefers(void) {
  g_autoptr(MsDocument) document = ms_test_duel(
      "hp=999|speed=0|range=0",
      "hp=999|damage=1|speed=9|range=8|cooldown=0.5|behaviour=kiter|prefer==-target.speed", 7,
      "breeds", "name|hp|speed|damage\nhound|999|3|1", "slots",
      "encounter|breed|distance\ne|hound|7", NULL);
  g_autoptr(MsFight) fight = ms_test_fight(document, 10);
  for (guint number = 0; number < 20; number++) {
    for (ms_fight_reset(fight, 1, number); ms_fight_step(fight);) {
      MsPoint offset = ms_subtract(ms_test_unit(fight, 0).at, ms_test_unit(fight, 1).at);
      g_assert_cmpfloat(ms_length(offset), <=, 8 + 1e-6);
    }
  }
  g_assert_cmpfloat(distance_walked(document, 10), >, 8);
}

/* How often in a quarter of a minute the player turns by more than 120 degrees. */
static guint count_about_turns(MsFight *fight) {
  MsPoint at = {0, 0}, last = {0, 0};
  guint count = 0;
  for (int tick = 13; tick < 900 && ms_fight_run_until(fight, tick); tick += 12) {
    MsPoint next = ms_test_unit(fight, 0).at, step = ms_subtract(next, at);
    count += ms_dot(step, last) < -0.5 * ms_length(step) * ms_length(last);
    at = next;
    last = step;
  }
  return count;
}

static void test_flees_without_dithering(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel("hp=9|damage=1|speed=2", "hp=999|speed=6|behaviour=coward", 8, "behaviours",
                   "name|start\ncoward|retreat", "arenas", "name|width|height\nroom|30|30", NULL);
  ms_test_fill(document, "encounters", "e", "arena=room");
  ms_test_fill(document, "slots", "#1", "count=4");
  g_autoptr(MsFight) fight = ms_test_fight(document, 15);
  guint turns = 0;
  for (guint number = 0; number < 20; number++) {
    ms_fight_reset(fight, 1, number);
    turns += count_about_turns(fight);
  }
  g_assert_cmpuint(turns, <=, 20 * 3);
}

static MsDocument *with_transitions(const char *transitions) {
  return ms_test_duel("hp=99|speed=0|damage=1|behaviour=own", "hp=99|behaviour=dummy", 1,
                      "behaviours", "name\nown", "transitions", transitions, NULL);
}

#define TRANSITIONS "behaviour|from|when|to|push\n"

static void test_transitions(void) {
  g_autoptr(MsDocument) turret =
      with_transitions(TRANSITIONS "own|idle|in_range; attack_ready|attack\nown|attack|done|idle");
  ms_assert_events(turret, 1.5, STATE, "m", "0:attack 1:idle 60:attack 61:idle");

  g_autoptr(MsDocument) nested = with_transitions(
      TRANSITIONS "own|idle|attack_ready|move|true\nown|move|attack_ready|attack|true\n"
                  "own|any|not attack_ready; done|back");
  ms_assert_events(nested, 0.045, STATE, "m", "0:move 0:attack 1:move 2:idle");

  g_autoptr(MsDocument) circle = with_transitions(TRANSITIONS "own|idle||move\nown|move||idle");
  ms_assert_events(circle, 0.03, STATE, "m", "0:move 0:idle 1:move 1:idle");

  g_autoptr(MsDocument) ranked =
      with_transitions(TRANSITIONS "own|any|in_range|attack\nown|any|sees_enemy|move");
  ms_assert_events(ranked, 2, STATE, "m", "0:attack");

  g_autoptr(MsDocument) bomb =
      with_transitions(TRANSITIONS "own|idle||attack\nown|attack|done|die");
  ms_assert_ending(bomb, 2, "win 1");
  ms_test_fill(bomb, "behaviours", "own", "start=die");
  ms_assert_ending(bomb, 2, "win 0");
}

static MsDocument *walled(const char *player) {
  return ms_test_duel("hp=1|speed=0", player, 10, "arenas", "name|view\nside|side", "walls",
                      "arena|x|height\nside|4|3\nside|-4|3", NULL);
}

static void test_climbing(void) {
  g_autoptr(MsDocument) document = walled("hp=9|damage=1|speed=6|range=1");
  ms_assert_ending(document, 9, "win 90");
  ms_test_fill(document, "encounters", "e", "arena=side");
  /* 3.5 to the wall, 3 up, 1 across and 4.5 on, at 6 a second, with a tick to turn at each end of
   * the climb. Falling 3 takes 0.45 s, so it has landed by then. */
  ms_assert_events(document, 9, STATE, "p", "0:move 35:climb 76:move 121:attack");
  g_autoptr(MsFight) fight = ms_test_fight(document, 9);
  ms_fight_run_until(fight, 51);
  g_assert_cmpfloat_with_epsilon(fabs(ms_test_unit(fight, 0).at.x), 3.5, 1e-9);
  g_assert_cmpfloat_with_epsilon(ms_test_unit(fight, 0).at.y, 1.5, 1e-9);
  ms_fight_run_until(fight, 88);
  g_assert_cmpfloat_with_epsilon(ms_test_unit(fight, 0).at.y, 3 - 15 * 0.2 * 0.2, 1e-9);
  ms_fight_run_until(fight, 110);
  g_assert_cmpfloat(ms_test_unit(fight, 0).at.y, ==, 0);
}

static void test_jumps_only_from_the_ground(void) {
  /* As in the test of climbing, it is on the wall from 35 to 76, and has landed by 103. */
  g_autoptr(MsDocument) document = ms_test_duel(
      "hp=99|speed=0|patterns=once", "hp=99|damage=1|speed=6|range=1|jump=0.5|reaction=200", 10,
      "arenas", "name|view\nside|side", "walls", "arena|x|height\nside|4|3\nside|-4|3", "skills",
      "name|kind|damage|radius|warning|jumpable\ns|area|9|99|0.3|true", "patterns",
      "name|recovery\nonce|100", "steps", "pattern|skill|time\nonce|s|1.2", NULL);
  ms_test_fill(document, "encounters", "e", "arena=side");
  ms_assert_events(document, 3, HIT, "p", "90:9");
  ms_test_fill(document, "steps", "#1", "time=2");
  ms_assert_events(document, 3, AVOID, "p", "138");
}

static void hold(MsFight *fight, MsControls controls, int ticks) {
  controls.active = true;
  ms_fight_steer(fight, &controls);
  ms_fight_run_until(fight, ms_fight_tick(fight) + ticks);
}

static void test_keys(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel("hp=25|speed=0", "hp=9|damage=10|speed=6|range=99|parry=0.5", 10, NULL);
  g_autoptr(MsFight) fight = ms_test_fight(document, 0);
  hold(fight, (MsControls){.move = {0, 1}}, 30);
  g_assert_cmpint(ms_test_unit(fight, 0).state, ==, MS_STATE_MOVE);
  hold(fight, (MsControls){0}, 30);
  g_assert_cmpfloat_with_epsilon(ms_test_unit(fight, 0).at.y, 3, 1e-9);
  g_assert_cmpfloat(ms_test_unit(fight, 1).hp, ==, 25);
  hold(fight, (MsControls){.move = {-1, 0}}, 600);
  g_assert_cmpfloat_with_epsilon(ms_test_unit(fight, 0).at.x, -24, 1e-9);
  hold(fight, (MsControls){.parry = true}, 1);
  hold(fight, (MsControls){.attack = true}, 29);
  g_assert_cmpint(ms_test_unit(fight, 0).state, ==, MS_STATE_PARRY);
  hold(fight, (MsControls){.attack = true}, 1);
  g_assert_cmpfloat(ms_test_unit(fight, 1).hp, ==, 15);
  ms_fight_steer(fight, &(MsControls){0});
  g_assert_cmpint(ms_fight_run(fight)->result, ==, MS_RESULT_WIN);
}

static void test_keys_from_the_side(void) {
  g_autoptr(MsDocument) document = walled("hp=9|speed=6|jump=1");
  ms_test_fill(document, "encounters", "e", "arena=side");
  g_autoptr(MsFight) fight = ms_test_fight(document, 0);
  /* A second in the air is 3.75 high, which clears the wall. */
  hold(fight, (MsControls){.move = {1, 0}}, 10);
  hold(fight, (MsControls){.move = {1, 0}, .jump = true}, 31);
  g_assert_cmpfloat_with_epsilon(ms_test_unit(fight, 0).at.y, 3.75, 1e-9);
  hold(fight, (MsControls){.move = {1, 0}}, 30);
  g_assert_cmpfloat_with_epsilon(ms_test_unit(fight, 0).at.x, 7, 1e-9);
  g_assert_cmpfloat_with_epsilon(ms_test_unit(fight, 0).at.y, 0, 1e-9);
  hold(fight, (MsControls){.move = {-1, 0}}, 40);
  g_assert_cmpint(ms_test_unit(fight, 0).state, ==, MS_STATE_CLIMB);
}

/* Neither reaches across the wall, and both come to it at once. */
static void test_meeting_at_a_wall(void) {
  g_autoptr(MsDocument) document =
      ms_test_duel("hp=10|range=0.6", "hp=10|damage=10|range=0.6", 8, "arenas", "name|view\na|side",
                   "walls", "arena|x|height\na|4|5\na|-4|5", NULL);
  ms_test_fill(document, "encounters", "e", "arena=a");
  g_autoptr(MsFight) fight = ms_test_fight(document, 0);
  /* 70 ticks to the wall, 100 up and 20 across, and less than a second to fall 5 units. */
  const MsOutcome *outcome = ms_fight_run(fight);
  g_assert_cmpint(outcome->result, ==, MS_RESULT_WIN);
  g_assert_cmpint(outcome->ticks, >, 190);
  g_assert_cmpint(outcome->ticks, <, 250);
}

static void test_fast_units_meet(void) {
  /* They close by 3.3 a tick, and their range is 0.5. Three hits a second apart take 120 ticks. */
  g_autoptr(MsDocument) document = ms_test_duel(
      "hp=30|damage=1|speed=100|range=0.5", "hp=500|damage=10|speed=100|range=0.5", 8..16, NULL);
  g_autoptr(MsFight) fight = ms_test_fight(document, 10);
  for (guint number = 0; number < 50; number++) {
    ms_fight_reset(fight, 1, number);
    const MsOutcome *outcome = ms_fight_run(fight);
    g_assert_cmpint(outcome->result, ==, MS_RESULT_WIN);
    g_assert_cmpint(outcome->ticks, <, 120 + 30);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/behaviours/dodge", test_dodge);
  g_test_add_func("/behaviours/reactions-are-rolled", test_reactions_are_rolled);
  g_test_add_func("/behaviours/stays-out", test_stays_out);
  g_test_add_func("/behaviours/sidesteps-shots", test_sidesteps_shots);
  g_test_add_func("/behaviours/jump-and-parry", test_jump_and_parry);
  g_test_add_func("/behaviours/stands-to-jump", test_stands_to_jump_what_it_cannot_outrun);
  g_test_add_func("/behaviours/stands-to-parry", test_stands_to_parry_a_wide_shot);
  g_test_add_func("/behaviours/action-delay", test_action_delay);
  g_test_add_func("/behaviours/stays-for-its-attacks", test_stays_for_its_attacks);
  g_test_add_func("/behaviours/walks-round-a-puddle", test_walks_round_a_puddle);
  g_test_add_func("/behaviours/crosses-when-waiting-costs-more",
                  test_crosses_when_waiting_costs_more);
  g_test_add_func("/behaviours/dodges-away-from-a-monster", test_dodges_away_from_a_monster);
  g_test_add_func("/behaviours/ignores-what-cannot-hurt", test_ignores_what_cannot_hurt);
  g_test_add_func("/behaviours/members-notice-for-themselves", test_members_notice_for_themselves);
  g_test_add_func("/behaviours/goes-in-for-an-attack", test_goes_in_for_an_attack);
  g_test_add_func("/behaviours/prefers-the-longer-defence", test_prefers_the_longer_defence);
  g_test_add_func("/behaviours/gives-up-waiting", test_gives_up_waiting);
  g_test_add_func("/behaviours/dodges-away-from-a-pursuer", test_dodges_away_from_a_pursuer);
  g_test_add_func("/behaviours/last-step-stays-out", test_last_step_stays_out);
  g_test_add_func("/behaviours/stops-running-when-it-is-over", test_stops_running_when_it_is_over);
  g_test_add_func("/behaviours/kiter-and-flight", test_kiter_and_flight);
  g_test_add_func("/behaviours/kiter-does-not-twitch", test_kiter_does_not_twitch);
  g_test_add_func("/behaviours/kiter-moves-only-for-a-reason", test_kiter_moves_only_for_a_reason);
  g_test_add_func("/behaviours/kiter-stands-between-two-from-the-side",
                  test_kiter_stands_between_two_from_the_side);
  g_test_add_func("/behaviours/kiter-circles-whom-it-prefers", test_kiter_circles_whom_it_prefers);
  g_test_add_func("/behaviours/flees-without-dithering", test_flees_without_dithering);
  g_test_add_func("/behaviours/transitions", test_transitions);
  g_test_add_func("/behaviours/climbing", test_climbing);
  g_test_add_func("/behaviours/jumps-only-from-the-ground", test_jumps_only_from_the_ground);
  g_test_add_func("/behaviours/keys", test_keys);
  g_test_add_func("/behaviours/keys-from-the-side", test_keys_from_the_side);
  g_test_add_func("/behaviours/meeting-at-a-wall", test_meeting_at_a_wall);
  g_test_add_func("/behaviours/fast-units-meet", test_fast_units_meet);
  return g_test_run();
}
