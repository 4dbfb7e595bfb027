/* Areas and projectiles, from when they are cast until their last hit. */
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

/* Plays this tick for the hazards that touch the enemies of `side`. */
void ms_hazards_play(MsRealtime *fight, MsSide side);

/* Nobody notices a cast in its own tick. */
static inline int ms_reaction_ticks(gint64 milliseconds) {
  return MAX(ms_ticks((double)milliseconds / 1000), 1);
}

/* The tick at which the unit notices the hazard, or any that has passed if it already has. */
int ms_hazard_noticed(const MsHazard *hazard, const MsActor *unit, int now);

/* A homing shot's heading after one turn toward `wanted`. */
MsPoint ms_shot_turn(const MsSkill *skill, MsPoint heading, MsPoint wanted);

void ms_hazards_reserve(MsHazards *hazards, guint length);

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

/* How far a point, as the projectile's launch sees it, is from its flight between the tick before
 * `first` and `last`, squared. */
static inline double ms_shot_gap(const MsHazard *shot, int first, int last, MsPoint local) {
  double start = shot->skill->speed * MAX(first - 1 - shot->since, 0);
  double end = shot->skill->speed * (last - shot->since);
  return ms_square((MsPoint){local.x - ms_clamp(local.x, start, end), local.y});
}

/* As ms_area_clearance(), for that flight. */
static inline double ms_shot_clearance(const MsHazard *shot, int first, int last, MsPoint centre,
                                       double radius) {
  double gap = ms_shot_gap(shot, first, last, ms_localize(shot->at, shot->heading, centre));
  return sqrt(gap) - shot->skill->radius - radius - MS_SLACK;
}
