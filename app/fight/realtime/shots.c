#include "fight/realtime/shots-private.h"

#include "fight/realtime/plan-private.h"
#include "fight/realtime/proximity-private.h"

/* How far a projectile flies from the tick before `first` until it touches a body in its path. */
static double shot_lead(const MsHazard *shot, int first, MsPoint centre, double radius) {
  MsPoint point = ms_localize(ms_hazard_at(shot, first - 1), shot->heading, centre);
  double reach = shot->skill->radius + radius;
  double lead = point.x - sqrt(MAX(reach * reach - point.y * point.y, 0));
  return MAX(lead, 0);
}

MsPoint ms_shot_turn(const MsSkill *skill, MsPoint heading, MsPoint wanted) {
  MsPoint turn = skill->homing_turn;
  turn.y = ms_cross(heading, wanted) < 0 ? -turn.y : turn.y;
  return ms_dot(heading, wanted) >= turn.x ? wanted : ms_rotate(heading, turn);
}

/* Turns toward its target or else the nearest enemy, for the flight up to its next turn. */
static void home_in(const MsRealtime *fight, MsHazard *shot, MsSide side, const MsUnitGrid *crowd) {
  int now = fight->state.now;
  shot->at = ms_hazard_at(shot, now);
  shot->since = now;
  shot->turn_at = now + shot->skill->homing_ticks;
  const MsActor *target = ms_hazard_target(fight, shot, side);
  if (!target || target->core.dead)
    target =
        crowd ? ms_unit_grid_nearest(crowd, shot->at) : ms_nearest_enemy(fight, side, shot->at);
  if (!target)
    return;
  shot->heading =
      ms_shot_turn(shot->skill, shot->heading, ms_direction(shot->at, ms_actor_at(target, now)));
}

/* The first tick at which the shot may touch the body, if both keep their course. Here and below,
 * `offset` is where the shot sees that body, with its heading along +x. */
static inline int forecast(const MsHazard *shot, MsPoint offset, const MsActor *enemy) {
  MsPoint drift = ms_localize((MsPoint){0, 0}, shot->heading, enemy->body.leg.velocity);
  MsPoint relative = {drift.x - shot->skill->speed, drift.y};
  /* A tick's flight is tested against where the body ends that tick, which is up to a step away. */
  double ring =
      ms_ring(shot->skill->radius + enemy->body.radius + fabs(drift.x) + fabs(drift.y) + MS_SLACK);
  double ticks = ms_time_to_touch(offset, relative, ring);
  return 1 + (int)MIN(ticks, MS_LONGEST_TIME);
}

/* For how many ticks the shot cannot touch the body, whichever way that walks, until it turns.
 * Infinite once it is past. */
static inline double calm_ticks(const MsHazard *shot, MsPoint offset, const MsActor *enemy) {
  double speed = shot->skill->speed, pace = enemy->body.top_speed + MS_SLACK;
  double reach = shot->skill->radius + enemy->body.radius + speed + pace;
  if (ms_shot_is_past(speed, offset, pace, reach))
    return INFINITY;
  double ticks = ms_max((fabs(offset.y) - reach) / pace, (offset.x - reach) / (speed + pace));
  return MIN(ticks, MS_LONGEST_TIME);
}

static inline MsPoint seen_from_launch(const MsHazard *shot, const MsActor *enemy, int now) {
  return ms_localize(shot->at, shot->heading, ms_actor_at(enemy, now));
}

static inline bool grazes(const MsHazard *shot, MsPoint local, const MsActor *enemy, int now) {
  return ms_shot_gap(shot, now, now, local) <= ms_ring(shot->skill->radius + enemy->body.radius);
}

/* The one that the shot comes to first or, of equals, that spawned first. `other` may be NULL. */
static MsActor *first_in_path(const MsHazard *shot, MsActor *one, MsActor *other, int now) {
  if (!other)
    return one;
  double lead = shot_lead(shot, now, ms_actor_at(one, now), one->body.radius);
  double other_lead = shot_lead(shot, now, ms_actor_at(other, now), other->body.radius);
  return lead < other_lead || (lead == other_lead && one < other) ? one : other;
}

/* The first enemy that the shot has touched since the last tick. Sets when it may next touch. */
G_ALWAYS_INLINE static inline MsActor *sweep(const MsRealtime *fight, MsHazard *shot,
                                             MsSide enemies, int now) {
  const MsSkill *skill = shot->skill;
  MsActor *first = NULL;
  int ticks = MS_LONGEST_TIME;
  /* From the side, a body may fall faster than it runs. */
  double calm = fight->core.snapshot->arena.side_view ? 0 : INFINITY;
  MS_FOR_ACTORS (enemy, fight, enemies) {
    if (!ms_actor_is_exposed(enemy, now) || enemy->core.id == shot->caster.id)
      continue;
    MsPoint local = seen_from_launch(shot, enemy, now);
    if (grazes(shot, local, enemy, now)) {
      first = first_in_path(shot, enemy, first, now);
      calm = 0;
      ticks = 1;
      continue;
    }
    MsPoint offset = {local.x - skill->speed * (now - shot->since), local.y};
    bool is_in_line = offset.x > 0 && fabs(offset.y) <= skill->radius + enemy->body.radius;
    double own_calm =
        calm > 0 && (!is_in_line || skill->changes_heading) ? calm_ticks(shot, offset, enemy) : 0;
    calm = MIN(calm, own_calm);
    if (own_calm <= (skill->changes_heading ? shot->turn_at : shot->until) - now) {
      int clear = forecast(shot, offset, enemy);
      ticks = MIN(ticks, clear);
    }
  }
  shot->calm_until = calm < INFINITY ? now + (int)ms_max(calm, 0) : MS_NEVER;
  shot->wake = now + ticks <= shot->until ? now + ticks : MS_NEVER;
  return first;
}

/* The same among a crowd, where it tries only the nearby ones, and so again at every tick. */
G_GNUC_NO_INLINE static MsActor *sweep_crowd(MsHazard *shot, const MsUnitGrid *crowd, int now) {
  MsPoint at = ms_hazard_at(shot, now);
  double reach = shot->skill->radius + crowd->largest_radius + shot->skill->speed;
  MsActor *first = NULL;
  MsUnitGridWalk walk = ms_unit_grid_walk(crowd, at, reach);
  for (MsActor *enemy; (enemy = ms_unit_grid_next(&walk));)
    if (ms_actor_is_exposed(enemy, now) && enemy->core.id != shot->caster.id &&
        grazes(shot, seen_from_launch(shot, enemy, now), enemy, now))
      first = first_in_path(shot, enemy, first, now);
  shot->wake = now < shot->until ? now + 1 : MS_NEVER;
  return first;
}

/* Those who were about to dodge, jump or parry may no longer need to, now that a shot is spent. */
static void wake_dodgers(MsRealtime *fight, MsSide enemies) {
  int now = fight->state.now;
  MS_FOR_ACTORS (enemy, fight, enemies) {
    if (enemy->mind.plan.danger_until > now || enemy->mind.plan.defence.impact > now) {
      ms_plan_review_at(enemy, now + 1);
      ms_monsters_stir(fight);
      fight->state.next = now + 1;
    }
  }
}

void ms_shot_play(MsRealtime *fight, MsHazard *shot, MsSide side, const MsUnitGrid *crowd) {
  int now = fight->state.now;
  MsSide enemies = ms_other_side(side);
  MsActor *target = NULL;
  /* A shot that wakes only to turn has nobody to try. */
  if (now >= shot->calm_until || !shot->skill->changes_heading)
    target = crowd ? sweep_crowd(shot, crowd, now) : sweep(fight, shot, enemies, now);
  if (target) {
    shot->spent = true;
    shot->wake = shot->calm_until = MS_NEVER;
    wake_dodgers(fight, enemies);
    if (ms_hazard_touch(fight, shot, target, 0) || target->mind.state == MS_STATE_PARRY)
      shot->until = now;
  } else if (shot->skill->changes_heading) {
    if (now >= shot->turn_at) {
      home_in(fight, shot, side, crowd);
      shot->calm_until = now;
      shot->wake = now + 1;
      if (!crowd)
        sweep(fight, shot, enemies, now);
    } else if (now < shot->calm_until) {
      shot->wake = shot->calm_until;
    }
    shot->wake = MIN(shot->wake, shot->turn_at);
  }
}
