#include "fight/realtime/retreat-private.h"

#include "fight/realtime/movement-private.h"
#include "fight/realtime/thinking-private.h"

/* How much the way that it was running counts beside the way from its enemies. Below 1, so that it
 * turns round when it has to. */
#define MOMENTUM 0.8

/* It lets an enemy that it easily outruns come this share of the way from its own range to the
 * enemy's before it sets out, and it stops this share short of the edge. */
#define NERVE 0.5
#define SHORT_OF_EDGE 0.05
#define EASY_PACE 0.75

/* By how much an enemy at `offset` from the unit comes nearer in a tick. One that has it in range
 * stands now, but will follow. */
static double closing_speed(const MsActor *enemy, MsPoint offset, double gap) {
  if (gap <= enemy->core.stats->range + MS_SLACK)
    return ms_actor_is_rooted(enemy) ? 0 : enemy->body.speed;
  return ms_max(-ms_dot(enemy->body.leg.velocity, offset) / gap, 0);
}

double ms_retreat_room_wanted(const MsRealtime *fight, const MsActor *unit, MsPoint at) {
  int now = fight->state.now, ticks = unit->mind.attack_at - now;
  double range = unit->core.stats->range, most = 0;
  bool sets_out = unit->body.walking;
  MS_FOR_ACTORS (enemy, fight, ms_other_side(unit->core.side)) {
    MsPoint offset = ms_subtract(ms_actor_at(enemy, now), at);
    double lead = range - enemy->core.stats->range;
    if (lead <= 0 || enemy->core.hp == 0 ||
        ms_square(offset) > ms_ring(range + enemy->body.speed * ticks))
      continue;
    double gap = ms_length(offset), pace = closing_speed(enemy, offset, gap);
    double room = range - SHORT_OF_EDGE * lead - gap + pace * ticks;
    most = ms_max(most, room);
    sets_out |= room > (pace < EASY_PACE * unit->body.speed ? NERVE * lead : 0);
  }
  return sets_out ? most : 0;
}

/* Never (0, 0). Each enemy counts by the inverse cube of its distance. */
static MsPoint away_from_enemies(const MsRealtime *fight, const MsActor *unit, MsPoint at) {
  MsPoint push = {0, 0};
  MS_FOR_ACTORS (enemy, fight, ms_other_side(unit->core.side)) {
    MsPoint offset = ms_subtract(at, ms_actor_at(enemy, fight->state.now));
    double square = ms_square(offset) + MS_SLACK;
    if (enemy->core.hp > 0)
      push = ms_along(push, offset, 1 / (square * square));
  }
  return ms_square(push) > 0 ? push : (MsPoint){1, 0};
}

/* Of the arena's axes that leave room to run, the one most like `wanted`. */
static MsPoint along_the_edge(const MsSnapshot *snapshot, MsPoint at, MsPoint wanted, double run) {
  static const MsPoint AXES[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
  MsPoint best = wanted;
  double most = -INFINITY;
  for (guint i = 0; i < G_N_ELEMENTS(AXES); i++) {
    MsPoint goal = ms_arena_clamp(snapshot, ms_along(at, AXES[i], run));
    if (ms_dot(ms_subtract(goal, at), AXES[i]) >= run / 2 && ms_dot(AXES[i], wanted) > most) {
      most = ms_dot(AXES[i], wanted);
      best = AXES[i];
    }
  }
  return best;
}

/* One that goes for another enemy than it runs from circles that one, so as not to have to return.
 */
static MsPoint keep_in_range(const MsRealtime *fight, const MsActor *unit, MsPoint goal) {
  const MsActor *chosen = ms_actor_chosen(fight, unit);
  if (!chosen || unit->mind.focus.kind != MS_FOCUS_ENEMY)
    return goal;
  MsPoint there = ms_actor_at(chosen, MIN(unit->mind.attack_at, chosen->body.leg.end));
  double range = unit->core.stats->range;
  return ms_square(ms_subtract(goal, there)) <= ms_ring(range)
             ? goal
             : ms_along(there, ms_direction(there, goal), range);
}

/* From the side there is no way round, so between two enemies a unit would shuttle from one to the
 * other. It stands if it would turn back at its next steering. */
static MsPoint step_from_the_side(const MsRealtime *fight, const MsActor *unit, MsPoint at,
                                  double step) {
  MsPoint goal = ms_arena_clamp(fight->core.snapshot, (MsPoint){at.x + step, 0});
  MsPoint ahead = {at.x + copysign(unit->body.speed * MS_STEER_TICKS, step), at.y};
  return away_from_enemies(fight, unit, ahead).x * step > 0 ? goal : (MsPoint){at.x, 0};
}

inline MsPoint ms_retreat_steer(const MsRealtime *fight, MsActor *unit, MsPoint at, double room) {
  const MsSnapshot *snapshot = fight->core.snapshot;
  if (fight->core.sides[ms_other_side(unit->core.side)].n_living == 0)
    return at;
  double run = unit->body.speed * 2 * MS_STEER_TICKS, length = MIN(run, room);
  MsPoint away = away_from_enemies(fight, unit, at);
  if (snapshot->arena.side_view)
    return step_from_the_side(fight, unit, at, away.x < 0 ? -length : length);
  MsPoint heading = ms_along(away, unit->mind.fled, MOMENTUM * ms_length(away));
  heading = ms_scale(heading, 1 / ms_length(heading));
  MsPoint goal = ms_along(at, heading, run);
  if (!ms_same_point(goal, ms_arena_clamp(snapshot, goal)))
    heading = along_the_edge(snapshot, at, heading, run);
  /* A short step is taken in one piece. */
  if (room < run)
    unit->mind.steer_at = ms_next_steer(fight->state.now + (int)(room / unit->body.speed));
  unit->mind.fled = heading;
  goal = ms_along(at, heading, length);
  return ms_arena_clamp(snapshot, room < INFINITY ? keep_in_range(fight, unit, goal) : goal);
}
