/* A shot that nobody can reach any more is left out of the fight's work. */
#include "fight/duels.h"
#include "fight/realtime/shots-private.h"

/* By trying every tenth of a tick: how much nearer than `reach` the body can get to the shot. */
static double best_catch(double speed, MsPoint offset, double pace, double reach) {
  double best = -INFINITY;
  for (int tenth = 0; tenth < 5000; tenth++) {
    double tick = tenth / 10.0;
    best = MAX(best, reach + pace * tick - hypot(offset.x - speed * tick, offset.y));
  }
  return best;
}

static void test_none_can_be_caught(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guint n_past = 0, n_past_from_ahead = 0;
  for (int i = 0; i < 1000; i++) {
    double speed = g_rand_double_range(random, 0, 0.4), pace = g_rand_double_range(random, 0, 0.2);
    double reach = g_rand_double_range(random, 0, 2);
    MsPoint offset = {g_rand_double_range(random, -9, 9), g_rand_double_range(random, -9, 9)};
    if (!ms_shot_is_past(speed, offset, pace, reach))
      continue;
    g_assert_cmpfloat(best_catch(speed, offset, pace, reach), <, 0);
    n_past++;
    n_past_from_ahead += offset.x > 0;
  }
  g_assert_cmpuint(n_past, >, 400);
  g_assert_cmpuint(n_past_from_ahead, >, 100);
}

static void test_haste_catches_up(void) {
  /* The shot, of radius 3, flies sideways from the monster, who is 4 away. The player creeps, so
   * the shot is past it at once. From tick 30 it runs 6 a second. */
  g_autoptr(MsDocument) document = ms_test_duel(
      "hp=99|speed=0|damage=0|patterns=once",
      "hp=99|speed=0.01|range=0.1|radius=0|behaviour=tank|passives=late", 4, "skills",
      "name|kind|damage|radius|speed|duration\ns|projectile|7|3|1|9", "patterns",
      "name|recovery\nonce|100", "steps", "pattern|skill|anchor|angle\nonce|s|caster|90",
      "passives", "name|interval|effects\nlate|0.5|hastens", "statuses", "name|effects\nhaste|runs",
      "effects", "name|on|do|status|stat|amount\nhastens|tick|apply|haste\nruns||modify||speed|6",
      NULL);
  /* The shot is 1/60 farther aside each tick. At 41 the player is 2.895 from the monster and the
   * shot 0.683 aside, which makes 2.97; at 40 it was 3.07. */
  ms_assert_events(document, 2, HIT, "p", "41:7");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/past-shots/none-can-be-caught", test_none_can_be_caught);
  g_test_add_func("/past-shots/haste-catches-up", test_haste_catches_up);
  return g_test_run();
}
