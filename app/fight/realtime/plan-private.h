/* How a unit that minds hazards keeps its MsPlan up to date. It thinks only at the ticks that the
 * plan names and when it sets out for a new goal, so that waking it early changes nothing. */
#pragma once

#include "fight/realtime/state-private.h"

/* Call before the unit's transitions, once plan.review_at has come. */
void ms_plan_review(MsRealtime *fight, MsActor *unit);

/* Those of MS_THREAT_FACTS that hold. Wakes the unit for when they next change. */
guint ms_plan_facts(MsActor *unit, int now);

/* Walks toward the wish: straight, round a hazard, or after waiting for one. */
void ms_plan_walk(MsRealtime *fight, MsActor *unit, const MsWish *wish);

/* Whether it knows of a hazard that may still be there. */
static inline bool ms_plan_is_wary(const MsActor *unit, int now) {
  return now < unit->mind.plan.wary_until;
}

/* An attack makes up for a wait of a few times its cooldown. */
static inline void ms_plan_note_attack(MsActor *unit, int now) {
  int *since = &unit->mind.plan.held_since;
  if (G_UNLIKELY(*since < now))
    *since += 3 * ms_timer_tick(unit->core.stats->cooldown + MS_FINE_TICK);
  *since = *since < now ? *since : MS_NEVER;
}

/* Something that the plan rests on has changed. */
static inline void ms_plan_review_at(MsActor *unit, int tick) {
  unit->mind.plan.review_at = MIN(unit->mind.plan.review_at, tick);
  ms_actor_wake(unit, tick);
}
