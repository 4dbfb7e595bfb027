#include "watch/recording.h"

#include "fight/combat/view.h"

#include <math.h>

enum { LOOK_AHEAD_TICKS = 30 * 60 * MS_TICKS_PER_SECOND, TICKS_BETWEEN_CLOCK_READS = 8 };

typedef struct {
  int tick;
  guint32 stage_row;
} FightStart;

struct MsRecording {
  MsListener listener;
  MsReplay *replay;
  GArray *entries, *health;
  GArray *rounds; /* the last tick before each begins */
  GArray *fights; /* FightStart, in a run */
  int playing;    /* the tick that the events being heard lead to */
  guint edition;
  GHashTable *repeated; /* MsIdentity of each breed that a fight has had a second of */
};

static guint next_edition(void) {
  static gint last;
  return (guint)g_atomic_int_add(&last, 1) + 1;
}

static void note_health(MsRecording *self, double hp) {
  MsHealth point = {self->playing, MAX(hp, 0)};
  guint count = self->health->len;
  if (count > 0 && g_array_index(self->health, MsHealth, count - 1).tick == point.tick)
    g_array_set_size(self->health, count - 1);
  g_array_append_val(self->health, point);
}

static void hear(MsListener *listener, const MsEvent *event) {
  MsRecording *self = (MsRecording *)listener;
  if (self->entries->len >= 2 * MS_RECORDING_EVENTS) {
    g_array_remove_range(self->entries, 0, MS_RECORDING_EVENTS / 2);
    self->edition = next_edition();
  }
  if (event->kind == MS_EVENT_SPAWN && event->unit_number == 2)
    g_hash_table_add(self->repeated, (gpointer)event->unit_origin);
  MsLogEntry entry = {*event, self->playing};
  g_array_append_val(self->entries, entry);
  if (event->side == MS_SIDE_PLAYERS &&
      (event->kind == MS_EVENT_SPAWN || event->kind == MS_EVENT_HIT ||
       event->kind == MS_EVENT_HEAL || event->kind == MS_EVENT_LOSS ||
       event->kind == MS_EVENT_REVIVE))
    note_health(self, event->players_hp);
  int before = self->playing - 1;
  if (event->kind == MS_EVENT_ROUND)
    g_array_append_val(self->rounds, before);
}

static void note_fight(MsRecording *self) {
  MsFightProgress progress = ms_fight_view_progress(ms_replay_fight(self->replay));
  FightStart start = {progress.first_tick, progress.stage_row};
  if (progress.n_stages > 0 && start.tick == self->playing)
    g_array_append_val(self->fights, start);
}

MsRecording *ms_recording_new(const MsSnapshot *snapshot, guint64 seed, guint64 number,
                              const MsReplay *inputs) {
  MsRecording *self = g_new0(MsRecording, 1);
  self->listener.hear = hear;
  self->entries = g_array_new(FALSE, FALSE, sizeof(MsLogEntry));
  self->health = g_array_new(FALSE, FALSE, sizeof(MsHealth));
  self->rounds = g_array_new(FALSE, FALSE, sizeof(int));
  self->fights = g_array_new(FALSE, FALSE, sizeof(FightStart));
  self->edition = next_edition();
  self->repeated = g_hash_table_new(NULL, NULL);
  self->replay = ms_replay_new(snapshot, seed, number, &self->listener);
  if (inputs)
    ms_replay_copy_inputs(self->replay, inputs);
  note_fight(self);
  return self;
}

void ms_recording_free(MsRecording *self) {
  ms_replay_free(self->replay);
  g_array_unref(self->entries);
  g_array_unref(self->health);
  g_array_unref(self->rounds);
  g_array_unref(self->fights);
  g_hash_table_unref(self->repeated);
  g_free(self);
}

int ms_recording_length(const MsRecording *self) {
  return ms_fight_tick(ms_replay_fight(self->replay));
}

const MsOutcome *ms_recording_outcome(const MsRecording *self) {
  return ms_fight_outcome(ms_replay_fight(self->replay));
}

static bool is_running(const MsRecording *self) {
  return ms_recording_outcome(self)->result == MS_RESULT_RUNNING;
}

void ms_recording_reach(MsRecording *self, int tick) {
  while (is_running(self) && ms_recording_length(self) < tick) {
    self->playing = ms_recording_length(self) + 1;
    ms_replay_seek(self->replay, self->playing);
    note_fight(self);
  }
}

static bool may_look_ahead(const MsRecording *self) {
  return is_running(self) && self->entries->len < MS_RECORDING_EVENTS &&
         ms_recording_length(self) < LOOK_AHEAD_TICKS;
}

bool ms_recording_look_ahead(MsRecording *self, gint64 microseconds) {
  gint64 deadline = g_get_monotonic_time() + microseconds;
  while (may_look_ahead(self)) {
    if (g_get_monotonic_time() > deadline)
      return true;
    ms_recording_reach(self, ms_recording_length(self) + TICKS_BETWEEN_CLOCK_READS);
  }
  return false;
}

static void cut_at(MsRecording *self, int tick) {
  ms_recording_reach(self, tick);
  ms_replay_seek(self->replay, tick);
  self->playing = tick;
  guint kept = ms_recording_count_until(self, tick);
  if (kept < self->entries->len) {
    g_array_set_size(self->entries, kept);
    self->edition = next_edition();
  }
  while (self->health->len > 0 &&
         g_array_index(self->health, MsHealth, self->health->len - 1).tick > tick)
    g_array_set_size(self->health, self->health->len - 1);
  while (self->rounds->len > 0 && g_array_index(self->rounds, int, self->rounds->len - 1) >= tick)
    g_array_set_size(self->rounds, self->rounds->len - 1);
  while (self->fights->len > 0 &&
         g_array_index(self->fights, FightStart, self->fights->len - 1).tick > tick)
    g_array_set_size(self->fights, self->fights->len - 1);
}

void ms_recording_steer(MsRecording *self, int tick, const MsControls *controls) {
  cut_at(self, tick);
  ms_replay_steer(self->replay, controls);
}

void ms_recording_drop(MsRecording *self, int tick, guint extra, MsPoint at) {
  cut_at(self, tick);
  ms_replay_drop(self->replay, extra, at);
}

void ms_recording_command(MsRecording *self, int tick, const MsTurnCommand *command) {
  cut_at(self, tick);
  ms_replay_command(self->replay, command);
}

void ms_recording_take_back(MsRecording *self) {
  cut_at(self, ms_replay_last_input_tick(self->replay));
  ms_replay_take_back(self->replay);
}

int ms_recording_find_stage(MsRecording *self, guint32 stage_row) {
  for (guint i = 0;; i++) {
    while (i == self->fights->len && may_look_ahead(self))
      ms_recording_reach(self, ms_recording_length(self) + 1);
    if (i == self->fights->len)
      return -1;
    if (g_array_index(self->fights, FightStart, i).stage_row == stage_row)
      return g_array_index(self->fights, FightStart, i).tick;
  }
}

int ms_recording_next_fight(const MsRecording *self, int tick, bool forwards) {
  int before = 0;
  for (guint i = 0; i < self->fights->len; i++) {
    int start = g_array_index(self->fights, FightStart, i).tick;
    if (forwards && start > tick)
      return start;
    before = start < tick ? start : before;
  }
  return forwards ? ms_recording_length(self) : before;
}

static bool counts_rounds(const MsRecording *self) {
  return ms_snapshot_timing(ms_fight_snapshot(ms_replay_fight(self->replay))) !=
         MS_TIMING_REAL_TIME;
}

/* The last round lasts as far as is recorded. */
static int round_start(const MsRecording *self, guint index) {
  return index < self->rounds->len ? g_array_index(self->rounds, int, index)
                                   : ms_recording_length(self);
}

double ms_recording_time_of(const MsRecording *self, int tick) {
  if (!counts_rounds(self))
    return ms_seconds(tick);
  guint low = 0;
  guint high = self->rounds->len;
  while (low < high) {
    guint middle = high - (high - low) / 2;
    if (round_start(self, middle) <= tick)
      low = middle;
    else
      high = middle - 1;
  }
  int start = round_start(self, low);
  return low + (low < self->rounds->len
                    ? (double)(tick - start) / (round_start(self, low + 1) - start)
                    : 0);
}

int ms_recording_tick_at(const MsRecording *self, double time) {
  time = fmax(time, 0);
  if (!counts_rounds(self))
    return (int)round(time * MS_TICKS_PER_SECOND);
  guint index = (guint)fmin(time, self->rounds->len);
  int start = round_start(self, index);
  return start + (int)round((time - index) * (round_start(self, index + 1) - start));
}

const MsLogEntry *ms_recording_entries(const MsRecording *self, guint *n_entries) {
  *n_entries = self->entries->len;
  return &g_array_index(self->entries, MsLogEntry, 0);
}

guint32 ms_recording_shown_number(const MsRecording *self, const MsIdentity *origin,
                                  guint32 number) {
  return g_hash_table_contains(self->repeated, origin) ? number : 0;
}

MsEvent ms_recording_shown_event(const MsRecording *self, MsEvent event) {
  event.unit_number = ms_recording_shown_number(self, event.unit_origin, event.unit_number);
  event.other_number = ms_recording_shown_number(self, event.other_origin, event.other_number);
  return event;
}

char *ms_recording_dup_text(const MsRecording *self, const MsLogEntry *entry) {
  MsEvent event = ms_recording_shown_event(self, entry->event);
  return ms_event_dup_text(&event);
}

guint ms_recording_count_until(const MsRecording *self, int tick) {
  guint low = 0;
  guint high = self->entries->len;
  while (low < high) {
    guint middle = low + (high - low) / 2;
    if (g_array_index(self->entries, MsLogEntry, middle).shown <= tick)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const MsHealth *ms_recording_health(const MsRecording *self, guint *n_points) {
  *n_points = self->health->len;
  return &g_array_index(self->health, MsHealth, 0);
}

guint ms_recording_edition(const MsRecording *self) {
  return self->edition;
}
