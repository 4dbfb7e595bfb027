/* What units know of how near their enemies are. Every pair of enemies is the player and a monster,
 * and all that depends on their distance (sight, range, auras, the range of patterns) is a ring. A
 * monster is left alone until the tick at which the two, as they now move, cross one. */
#pragma once

#include "sim/world.h"

/* Begins a tick: ends legs, notes the rings crossed, applies auras, and wakes those affected. */
void ms_senses_update(MsFight *fight);

/* Sets monster->sense_at, after its leg or the player's has changed. */
void ms_senses_forecast(const MsFight *fight, MsUnit *monster);

/* The nearest living enemy of `side`, the earlier of equals; NULL if there is none. */
MsUnit *ms_nearest_enemy(const MsFight *fight, MsSide side, MsPoint from);

/* How many ticks can surely pass, at least 1, before a point at `offset` that moves by `velocity`
 * comes within the squared distance `inner`; MS_LONGEST_TIME if it never does. */
static inline int ms_ticks_until_within(MsPoint offset, MsPoint velocity, double inner) {
  double gap = ms_square(offset), closing = -ms_dot(offset, velocity);
  /* The margin is far above any rounding, so the answer errs only on the early side. */
  double beyond = gap - inner - 1e-9 * (1 + gap);
  if (beyond <= 0)
    return 1;
  double root = closing * closing - ms_square(velocity) * beyond;
  if (closing <= 0 || root < 0)
    return MS_LONGEST_TIME;
  return 1 + (int)MIN(beyond / (closing + sqrt(root)), MS_LONGEST_TIME - 1);
}
