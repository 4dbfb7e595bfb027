/* A projectile hits the first enemy that its flight touches. */
#pragma once

#include "fight/realtime/hazards-private.h"
#include "fight/realtime/unit-grid-private.h"

/* Plays this tick for a shot that touches the enemies of `side`, and sets its wake. `crowd` is NULL
 * unless those are many. */
void ms_shot_play(MsRealtime *fight, MsHazard *shot, MsSide side, const MsUnitGrid *crowd);

/* A homing shot's heading after one turn toward `wanted`. */
MsPoint ms_shot_turn(const MsSkill *skill, MsPoint heading, MsPoint wanted);

/* Whether a body that goes no faster than `pace` can never come within `reach` of a straight shot.
 * The body is at `offset` from it, with its heading along +x. What can is within a cone. */
static inline bool ms_shot_is_past(double speed, MsPoint offset, double pace, double reach) {
  double ahead = offset.x * pace + reach * speed;
  double aside = offset.y * offset.y * (speed * speed - pace * pace);
  return (speed >= pace) & ((offset.x < -reach) | (aside > ahead * fabs(ahead)));
}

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
