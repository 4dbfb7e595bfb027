#include "fight/realtime/body-changes-private.h"

#include "fight/realtime/movement-private.h"
#include "fight/realtime/plan-private.h"
#include "fight/realtime/thinking-private.h"

static void change_speed(MsRealtime *fight, MsActor *unit, double speed) {
  unit->body.speed = speed;
  if (speed > unit->body.top_speed) {
    unit->body.top_speed = speed;
    ms_hazards_end_calm(fight, unit->core.side);
    if (unit->core.stats->machine->minds_hazards)
      ms_plan_review_at(unit, fight->state.now);
  }
  if (unit->body.walking || unit->body.climbing)
    ms_body_plan(fight, unit);
}

void ms_body_note_modifiers(MsRealtime *fight, MsActor *unit, const MsStats *before) {
  const MsStats *stats = unit->core.stats;
  int now = fight->state.now;
  bool blocks_differ = stats == before,
       speed_differs = ms_actor_free_speed(unit) != unit->body.speed;
  unit->core.alert_hp = stats->low_hp;
  fight->state.reshaped |= stats->range_ring != before->range_ring ||
                           stats->sight_ring != before->sight_ring ||
                           stats->radius != before->radius;
  if (speed_differs)
    change_speed(fight, unit, ms_actor_free_speed(unit));
  if (!blocks_differ && !speed_differs && stats->low_hp == before->low_hp)
    return;
  fight->state.replanned = true;
  ms_monsters_stir(fight);
  if (ms_plan_is_wary(unit, now))
    ms_plan_review_at(unit, now);
  if (unit->mind.pattern && ms_unit_is_blocked(&unit->core, MS_BLOCK_CAST))
    unit->mind.pattern_at = now;
  ms_actor_think_at(fight, unit, now);
  ms_actor_wake(unit, now);
}

/* A pull ends where the two bodies touch. */
double ms_body_push(MsRealtime *fight, MsActor *unit, const MsActor *from, double distance) {
  int now = fight->state.now;
  MsPoint at = ms_actor_at(unit, now), start = ms_add(at, unit->body.shove);
  from = from ? from : ms_nearest_enemy(fight, unit->core.side, at);
  if (!from)
    return 0;
  MsPoint origin = ms_add(ms_actor_at(from, now), from->body.shove);
  if (fight->core.snapshot->arena.side_view)
    origin.y = start.y;
  double room = ms_length(ms_subtract(start, origin)) - unit->body.radius - from->body.radius;
  distance = ms_max(distance, -ms_max(room, 0));
  MsPoint end = ms_body_reach(fight, unit, ms_along(start, ms_direction(origin, start), distance));
  unit->body.shove = ms_subtract(end, at);
  fight->state.reshaped = fight->state.direction_matters = true;
  return ms_length(ms_subtract(end, start));
}

static void apply_shove(MsRealtime *fight, MsActor *unit) {
  int now = fight->state.now;
  MsPoint at = ms_add(ms_actor_at(unit, now), unit->body.shove);
  unit->body.leg = (MsLeg){.from = at, .since = now, .end = MS_NEVER};
  unit->body.shove = (MsPoint){0, 0};
  unit->body.climbing = false;
  unit->body.wall = NULL;
  ms_body_plan(fight, unit);
  if (unit->core.stats->machine->minds_hazards)
    ms_plan_review_at(unit, fight->state.played);
}

void ms_bodies_reshape(MsRealtime *fight) {
  for (MsSide side = 0; side < MS_N_SIDES; side++) {
    guint index = 0;
    MS_FOR_ACTORS (unit, fight, side) {
      unit->body.radius = unit->core.stats->radius;
      unit->pair_index = index++;
      if (ms_square(unit->body.shove) > 0)
        apply_shove(fight, unit);
      if (side == MS_SIDE_MONSTERS)
        ms_proximity_forget(fight, unit);
      ms_actor_think_at(fight, unit, fight->state.played);
    }
  }
}
