/* What happens in one fight, found by playing it ahead of whoever watches. */
#pragma once

#include "fight/replay.h"

/* A recording looks no further ahead once it has this many events, and forgets its oldest ones
 * when it has twice as many. */
enum { MS_RECORDING_EVENTS = 100000 };

typedef struct MsRecording MsRecording;

/* Takes over the keys, commands and drops of `inputs`, which may be NULL. */
MsRecording *ms_recording_new(const MsSnapshot *snapshot, guint64 seed, guint64 number,
                              const MsReplay *inputs);
void ms_recording_free(MsRecording *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsRecording, ms_recording_free)

/* Records at least up to `tick`. */
void ms_recording_reach(MsRecording *self, int tick);

/* Records further for about that long, and returns whether there is more to look ahead to. */
bool ms_recording_look_ahead(MsRecording *self, gint64 microseconds);

/* How many ticks are recorded, and how they end: MS_RESULT_RUNNING if the fight goes on. */
int ms_recording_length(const MsRecording *self);
const MsOutcome *ms_recording_outcome(const MsRecording *self);

/* Changes the fight from `tick` on, and forgets what was to come. */
void ms_recording_steer(MsRecording *self, int tick, const MsControls *controls);
void ms_recording_drop(MsRecording *self, int tick, guint extra, MsPoint at);
void ms_recording_command(MsRecording *self, int tick, const MsTurnCommand *command);

/* Likewise undoes the last of those, which must exist. */
void ms_recording_take_back(MsRecording *self);

/* The tick at which a run begins that stage, recording as far as that takes; -1 if it does not. */
int ms_recording_find_stage(MsRecording *self, guint32 stage_row);

/* The nearest start of a run's fight after `tick`, or before it; else the end, or 0. */
int ms_recording_next_fight(const MsRecording *self, int tick, bool forwards);

/* Between ticks and seconds, or rounds. A round's turns divide it evenly, and 1 is the end of the
 * first. Both go on counting through a run. */
double ms_recording_time_of(const MsRecording *self, int tick);
int ms_recording_tick_at(const MsRecording *self, double time);

typedef struct {
  MsEvent event;
  int shown; /* the first tick at which a watcher sees what it did */
} MsLogEntry;

/* A unit that is the only one of its breed is shown without its number, which these make 0. */
guint32 ms_recording_shown_number(const MsRecording *self, const MsIdentity *origin,
                                  guint32 number);
MsEvent ms_recording_shown_event(const MsRecording *self, MsEvent event);

/* Its sentence, numbered likewise. */
char *ms_recording_dup_text(const MsRecording *self, const MsLogEntry *entry);

/* In order. Valid until the recording next grows. */
const MsLogEntry *ms_recording_entries(const MsRecording *self, guint *n_entries);

/* How many entries a watcher has seen by `tick`. */
guint ms_recording_count_until(const MsRecording *self, int tick);

typedef struct {
  int tick;
  double hp;
} MsHealth;

/* The players' hit points, all together, at the start and after each tick that changed them. */
const MsHealth *ms_recording_health(const MsRecording *self, guint *n_points);

/* Differs between any two recordings, and changes when entries are removed rather than added. */
guint ms_recording_edition(const MsRecording *self);
