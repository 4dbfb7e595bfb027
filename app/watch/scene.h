/* One moment of a fight, with all that there is to draw. A tick looks the same whether it was
 * played to or jumped to. */
#pragma once

#include "fight/realtime/view.h"
#include "watch/recording.h"

/* How long an area stays visible after its last hit, and an event after it happened. */
enum { MS_AFTERGLOW_TICKS = 15, MS_RECENT_TICKS = 50 };

typedef struct {
  MsHazardView area;
  int gone; /* the first tick without it */
} MsAfterglow;

/* Read the fields; change them through the functions. */
typedef struct {
  const MsSnapshot *snapshot; /* in a run, the present stage's */
  MsReplay *replay;
  MsRecording *recording;
  int tick;
  MsFightProgress progress;
  GArray *units; /* MsUnitView, the players' side first, and each side by id; see spread.h */

  /* In turns, where a tick is one unit's turn or the end of a round. */
  GArray *before;     /* `units` as they were before this tick; none at the start of a fight */
  GArray *coming;     /* MsUnitId of those who act next, in order */
  bool round_is_over; /* so that those are of the next one */

  /* In real time. */
  GArray *auras;      /* MsAuraView */
  GArray *hazards;    /* MsHazardView */
  GArray *afterglows; /* MsAfterglow */
} MsScene;

/* Starts at tick 0, with the keys, commands and drops of `inputs`, which may be NULL. */
MsScene *ms_scene_new(const MsSnapshot *snapshot, guint64 seed, guint64 number,
                      const MsScene *inputs);
void ms_scene_free(MsScene *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsScene, ms_scene_free)

static inline bool ms_scene_has_turns(const MsScene *self) {
  return ms_snapshot_timing(self->snapshot) != MS_TIMING_REAL_TIME;
}

/* Goes to that tick, or as near as the fight lasts. */
void ms_scene_go(MsScene *self, int tick);

/* The outcome as of the present tick. */
const MsOutcome *ms_scene_outcome(const MsScene *self);
bool ms_scene_is_over(const MsScene *self);

void ms_scene_steer(MsScene *self, const MsControls *controls);
void ms_scene_drop(MsScene *self, guint extra, MsPoint at);
void ms_scene_command(MsScene *self, const MsTurnCommand *command);

/* Goes back to the last of those, and undoes it. Returns false if there is none. */
bool ms_scene_take_back(MsScene *self);

/* NULL once a monster has died. */
const MsUnitView *ms_scene_unit(const MsScene *self, MsUnitId id);

/* The unit that is shown and steered when no other is chosen. It may be dead. */
const MsUnitView *ms_scene_first_player(const MsScene *self);

/* Whether the player has several members. */
bool ms_scene_has_party(const MsScene *self);

/* From the side, a unit that stands has y = 0, and the ground is drawn at this height. */
#define MS_GROUND_LEVEL (-0.5)

/* Where to draw the middle of a unit: from the side, so that its body rests on the ground. */
MsPoint ms_scene_centre(const MsScene *self, const MsUnitView *unit);

/* How much higher than its body a unit's picture reaches. */
double ms_scene_rise(const MsScene *self, const MsUnitView *unit);

/* The unit whose body is nearest to a point and within `slack` of it, or NULL. */
const MsUnitView *ms_scene_unit_at(const MsScene *self, MsPoint at, double slack);

/* What happened in this fight in the last MS_RECENT_TICKS, or in turns the last tick, oldest
 * first. */
const MsLogEntry *ms_scene_recent(const MsScene *self, guint *n_entries);

/* Whether an event's `what` is a skill that goes straight to its target. */
bool ms_scene_is_direct_skill(const MsScene *self, const MsIdentity *what);
