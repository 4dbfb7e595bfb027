/* What units know of how near their enemies are. All that depends on the distance between two
 * enemies (sight, range, auras, the range of patterns) is a ring round one of them. A monster keeps
 * an MsEnemyPair for each unit of the players' side, and is left alone until the first tick at
 * which one of those pairs, as its units now move, crosses a ring. */
#pragma once

#include "fight/realtime/state-private.h"

/* Begins a tick: ends legs, notes the rings crossed, and wakes those affected.
 * `n_players` is the length of the players' side: see play_ticks() in tick.c. */
void ms_proximity_update(MsRealtime *fight, guint n_players);

/* Between ticks: has the players find their nearest enemy among those that are left. */
void ms_proximity_note_deaths(MsRealtime *fight);

/* Gives the units that have crossed a ring, or all of them, the modifiers of the auras they are in.
 */
void ms_proximity_apply_auras(MsRealtime *fight, bool to_all);

/* Has the next update measure all the monster's pairs anew. */
void ms_proximity_forget(MsRealtime *fight, MsActor *monster);

/* Sets monster->sense_at, after its leg or a player's has changed. */
void ms_proximity_forecast(const MsRealtime *fight, MsActor *monster, guint n_players);

/* The nearest living enemy of `side`, the earlier of equals; NULL if there is none. */
MsActor *ms_nearest_enemy(const MsRealtime *fight, MsSide side, MsPoint from);

/* How many ticks surely pass, at least 1, before a point at `offset` that moves by `velocity` is no
 * longer between the squared distances `inner` and `outer`. */
static inline int ms_ticks_between(MsPoint offset, MsPoint velocity, double inner, double outer) {
  double gap = ms_square(offset), closing = -ms_dot(offset, velocity), pace = ms_square(velocity);
  /* The margin is far above any rounding, so the answer errs only on the early side. */
  double margin = 1e-9 * (1 + gap), beyond = gap - inner - margin, room = outer - gap - margin;
  if (G_UNLIKELY(beyond <= 0 || room <= 0))
    return 1;
  /* Dividing alongside the root, and not after it, shortens the wait for the next tick. */
  double inward = closing * closing - pace * beyond, slowness = 1 / pace;
  /* It meets the inner ring if `way` is not negative, and else the outer. */
  double way = MIN(closing, inward), squares[] = {inward, closing * closing + pace * room};
  double ticks = closing - copysign(sqrt(squares[signbit(way) != 0]), way);
  /* At rest that is 0 x infinity, for which MIN() gives its second argument. */
  return 1 + (int)MIN(fabs(ticks) * slowness, MS_LONGEST_TIME);
}
