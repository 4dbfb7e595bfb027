/* Areas, projectiles and direct skills on their way: how they are cast, and what a touch does. */
#pragma once

#include "fight/realtime/areas-private.h"

typedef struct {
  MsActor *caster, *target;
  const MsSkill *skill;
  const MsStep *step; /* may be NULL */
  MsPoint at, heading;
  MsLuck luck;
} MsCast;

/* Puts the skill's area or projectiles at `at`. A direct skill waits for its warning as a hazard
 * too, which goes wherever its target does. */
void ms_hazards_cast(MsRealtime *fight, const MsCast *cast);

/* Adds those that effects have cast, as if they had been cast `delay` ticks later. */
void ms_hazards_add_free_casts(MsRealtime *fight, int delay);

/* Nobody notices a cast in its own tick. */
static inline int ms_reaction_ticks(gint64 milliseconds) {
  return MAX(ms_ticks((double)milliseconds / 1000), 1);
}

/* The tick at which the unit notices the hazard, or any that has passed if it already has. */
int ms_hazard_noticed(const MsHazard *hazard, const MsActor *unit, int now);

/* The enemy of `side` that it is meant for; NULL if there is none, or that has left. */
MsActor *ms_hazard_target(const MsRealtime *fight, const MsHazard *hazard, MsSide side);

static inline bool ms_hazard_is_direct(const MsHazard *hazard) {
  return hazard->kind == MS_SKILL_DIRECT;
}

static inline bool ms_hazard_flies(const MsHazard *hazard) {
  return hazard->kind == MS_SKILL_PROJECTILE;
}

static inline MsPoint ms_hazard_at(const MsHazard *hazard, int tick) {
  if (!ms_hazard_flies(hazard) || tick <= hazard->since)
    return hazard->at;
  return ms_along(hazard->at, hazard->heading, hazard->skill->speed * (tick - hazard->since));
}

static inline bool ms_hazard_spins(const MsHazard *hazard) {
  return hazard->skill->changes_heading && hazard->kind == MS_SKILL_AREA;
}

static inline bool ms_hazard_stays(const MsHazard *hazard) {
  return !hazard->skill->changes_heading && hazard->kind == MS_SKILL_AREA;
}

/* Hits the unit, unless it jumps or parries, and returns whether it did. `number` differs for each
 * time that the hazard touches one unit. */
bool ms_hazard_touch(MsRealtime *fight, const MsHazard *hazard, MsActor *unit, guint64 number);
