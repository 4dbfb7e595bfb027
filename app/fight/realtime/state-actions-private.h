/* What a unit does in each state. A new state is a word in vocabulary.h, and its functions and a
 * line in state-actions.c. */
#pragma once

#include "fight/realtime/state-private.h"

/* Any of them may be NULL. */
typedef struct {
  void (*enter)(MsRealtime *fight, MsActor *unit);
  /* Runs when the unit is awake, after its transitions. It resumes or wakes the unit for the next
   * tick at which it has something to do, and sets its done_at once it knows when it will be done.
   */
  void (*update)(MsRealtime *fight, MsActor *unit);
  void (*exit)(MsRealtime *fight, MsActor *unit);
} MsStateActions;

extern const MsStateActions ms_state_actions[MS_N_STATES];

/* The keys, if they drive this unit; else NULL. */
static inline const MsControls *ms_actor_controls(const MsRealtime *fight, const MsActor *unit) {
  const MsControls *keys = &fight->state.controls;
  return keys->active && keys->unit == unit->core.id ? keys : NULL;
}
