#include "watch/board.h"

#include "fight/turns/view.h"
#include "watch/scene-words.h"

#include <glib/gi18n.h>

/* In seconds. */
static const double lead_in = 0.15, gauge_lead_in = 0.4, lunge_time = 0.22, flinch_time = 0.3;
static const double fall_time = 0.4, reading_time = 0.75, longest_landing = 2.5;

enum {
  MOST_PLACES = 6,    /* on a side, that the long fallen may fill it up to */
  MEMORY_SPAN = 4000, /* how many events ago they may have fallen */
};

/* The tick's events, and when each lands. */
typedef struct {
  const MsLogEntry *entries;
  guint count;
  double *times;
  double end;
  MsUnitId actor; /* MS_NO_UNIT in a tick that is nobody's turn */
} Script;

static void script_clear(Script *script) {
  g_free(script->times);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Script, script_clear)

static bool is_basic_attack(const MsEvent *event) {
  return (event->kind == MS_EVENT_HIT || event->kind == MS_EVENT_MISS) && !event->what;
}

/* The time between an event and the one before it. */
static double pause_before(const MsEvent *event, const MsEvent *previous) {
  if (event->kind == MS_EVENT_CAST || (is_basic_attack(event) && !is_basic_attack(previous)))
    return lunge_time;
  if (event->kind == MS_EVENT_WAVE && previous->kind != MS_EVENT_STAGE)
    return fall_time + reading_time;
  if (event->kind == MS_EVENT_DEATH || event->kind == MS_EVENT_END)
    return flinch_time;
  if (ms_event_note_kind(event) == MS_NOTE_NONE || previous->kind == MS_EVENT_CAST)
    return 0;
  return previous->unit == event->unit ? 0.25 : 0.1;
}

static Script write_script(const MsScene *scene) {
  Script script = {.actor = MS_NO_UNIT};
  script.entries = ms_scene_recent(scene, &script.count);
  script.times = g_new(double, script.count + 1);
  if (scene->before->len > 0)
    script.end = ms_snapshot_timing(scene->snapshot) == MS_TIMING_GAUGE ? gauge_lead_in : lead_in;
  for (guint i = 0; i < script.count; i++) {
    const MsEvent *event = &script.entries[i].event;
    if (i > 0 && scene->before->len > 0)
      script.end += pause_before(event, &script.entries[i - 1].event);
    script.times[i] = script.end;
    script.actor = event->kind == MS_EVENT_TURN ? event->unit : script.actor;
  }
  for (guint i = 0; script.end > longest_landing && i < script.count; i++)
    script.times[i] *= longest_landing / script.end;
  script.end = fmin(script.end, longest_landing);
  return script;
}

double ms_board_duration(const MsScene *scene) {
  g_auto(Script) script = write_script(scene);
  return script.count > 0 ? script.end + reading_time : 0;
}

/* Who is on the board */

static int compare_figures(gconstpointer a, gconstpointer b) {
  const MsUnitView *first = &((const MsBoardFigure *)a)->unit,
                   *second = &((const MsBoardFigure *)b)->unit;
  if (first->side != second->side)
    return (int)first->side - (int)second->side;
  return (first->id > second->id) - (first->id < second->id);
}

static MsBoardFigure *find_figure(const GArray *figures, MsUnitId id) {
  MsBoardFigure *figure = NULL;
  for (MsSide side = 0; side < MS_N_SIDES && !figure; side++)
    figure = bsearch(&(MsBoardFigure){{id, side}}, figures->data, figures->len,
                     sizeof(MsBoardFigure), compare_figures);
  return figure;
}

const MsBoardFigure *ms_board_figure(const MsBoard *self, MsUnitId id) {
  return find_figure(self->figures, id);
}

static void add_figure(GArray *figures, const MsUnitView *unit) {
  MsBoardFigure figure = {*unit, .aims_at = MS_NO_UNIT, .fall = unit->dead, .entrance = 1};
  g_array_append_val(figures, figure);
}

/* Those who died in earlier ticks of this wave keep their places, so that nobody else moves. */
static void add_long_fallen(GArray *figures, const MsScene *scene, const Script *script) {
  guint n_places[MS_N_SIDES] = {0};
  for (guint i = 0; i < figures->len; i++)
    n_places[g_array_index(figures, MsBoardFigure, i).unit.side]++;
  guint total = 0;
  const MsLogEntry *first = ms_recording_entries(scene->recording, &total);
  first = MAX(first, script->entries - MIN(script->entries - first, MEMORY_SPAN));
  for (const MsLogEntry *entry = script->entries; entry > first;) {
    const MsEvent *event = &(--entry)->event;
    if (event->kind == MS_EVENT_WAVE || event->kind == MS_EVENT_STAGE)
      return;
    if (event->kind != MS_EVENT_DEATH || n_places[event->side] >= MOST_PLACES ||
        find_figure(figures, event->unit))
      continue;
    add_figure(figures, &(MsUnitView){event->unit, event->side, event->unit_origin,
                                      event->unit_number, .dead = true});
    g_array_sort(figures, compare_figures);
    n_places[event->side]++;
  }
}

/* Everyone as before the tick, with those who have come in by `age`. */
static void gather_figures(GArray *figures, const MsScene *scene, const Script *script,
                           double age) {
  bool new_wave = scene->before->len == 0;
  for (guint i = 0; i < script->count && script->times[i] <= age; i++)
    new_wave |= script->entries[i].event.kind == MS_EVENT_WAVE;
  for (guint i = 0; i < scene->before->len; i++) {
    const MsUnitView *unit = &g_array_index(scene->before, MsUnitView, i);
    if (!new_wave || ms_scene_unit(scene, unit->id))
      add_figure(figures, unit);
  }
  for (guint i = 0; i < script->count && script->times[i] <= age; i++) {
    const MsEvent *event = &script->entries[i].event;
    const MsUnitView *unit = ms_scene_unit(scene, event->unit);
    if (event->kind == MS_EVENT_SPAWN && unit)
      add_figure(figures, unit);
  }
  g_array_sort(figures, compare_figures);
  if (!new_wave)
    add_long_fallen(figures, scene, script);
}

static void drop_needless_numbers(GArray *figures, const MsRecording *recording) {
  for (guint i = 0; i < figures->len; i++) {
    MsUnitView *unit = &g_array_index(figures, MsBoardFigure, i).unit;
    unit->number = ms_recording_shown_number(recording, unit->origin, unit->number);
  }
}

/* What they do */

static double share_of(double passed, double total) {
  return CLAMP(passed / total, 0, 1);
}

/* A lunge is at its furthest as its event lands. */
static void lunge(GArray *figures, const MsEvent *event, double since) {
  bool casts = event->kind == MS_EVENT_CAST;
  MsBoardFigure *mover = find_figure(figures, casts ? event->unit : event->other);
  double reach = 1 - share_of(fabs(since), since < 0 ? lunge_time : 1.5 * lunge_time);
  if (!mover || reach <= mover->lunge)
    return;
  mover->lunge = reach;
  mover->aims_at = casts ? event->other : event->unit;
}

static void land(MsBoardFigure *figure, const MsEvent *event, double since) {
  MsUnitView *unit = &figure->unit;
  if (ms_event_note_kind(event) == MS_NOTE_HARM) {
    figure->fading_hp += fmax(unit->hp - event->hp, 0);
    figure->flinch = 1 - share_of(since, flinch_time);
  }
  unit->hp = event->hp;
  if (event->kind == MS_EVENT_SPAWN) {
    figure->entrance = share_of(since, flinch_time);
  } else if (event->kind == MS_EVENT_DEATH) {
    figure->fall = share_of(since, fall_time);
    unit->dead = true;
    unit->n_statuses = 0;
    unit->shield = unit->gauge = 0;
  } else if (event->kind == MS_EVENT_REVIVE) {
    figure->fall = 1 - share_of(since, fall_time);
    unit->dead = false;
  }
}

static void act_out(GArray *figures, const MsScene *scene, const Script *script, double age) {
  g_autofree bool *awaits = g_new0(bool, figures->len + 1);
  for (guint i = 0; i < script->count; i++) {
    const MsEvent *event = &script->entries[i].event;
    double since = age - script->times[i];
    MsBoardFigure *figure = find_figure(figures, event->unit);
    if (event->kind == MS_EVENT_CAST || is_basic_attack(event))
      lunge(figures, event, since);
    if (figure && since >= 0)
      land(figure, event, since);
    else if (figure)
      awaits[figure - (MsBoardFigure *)figures->data] = true;
  }
  for (guint i = 0; i < figures->len; i++) {
    MsBoardFigure *figure = &g_array_index(figures, MsBoardFigure, i);
    const MsUnitView *after = ms_scene_unit(scene, figure->unit.id);
    figure->acts = figure->unit.id == script->actor;
    if (!after)
      continue;
    double from = figure->unit.gauge, to = figure->acts && age < script->end ? 1 : after->gauge;
    if (!awaits[i] && (age >= script->end || !scene->progress.between))
      figure->unit = *after;
    figure->unit.gauge = from + (to - from) * share_of(age, gauge_lead_in);
    if (age >= script->end + fall_time)
      figure->fall = after->dead;
  }
}

/* What is said */

static void add_note(MsBoardNote *own, guint *count, const MsEvent *event, double since) {
  MsBoardNote *last = &own[MS_MOST_NOTES - 1];
  if (*count < MS_MOST_NOTES) {
    own[*count] = (MsBoardNote){*event, since, *count};
    (*count)++;
    return;
  }
  MsNoteKind kind = ms_event_note_kind(event);
  if (kind != MS_NOTE_HARM && event->kind != MS_EVENT_HEAL)
    return;
  for (MsBoardNote *note = last; note >= own; note--) {
    if (note->event.kind == event->kind) {
      note->event.amount += event->amount;
      note->event.hit.n_steps = 0;
      note->age = since;
      return;
    }
  }
  *last = (MsBoardNote){*event, since, last->slot};
}

static void write_notes(MsBoard *self, const Script *script, double age) {
  typedef struct {
    MsBoardNote notes[MS_MOST_NOTES];
    guint n_landed, n_in_all;
  } UnitNotes;
  const MsBoardFigure *first = (const MsBoardFigure *)self->figures->data;
  g_autofree UnitNotes *all = g_new0(UnitNotes, self->figures->len + 1);
  for (guint i = 0; i < script->count; i++) {
    const MsEvent *event = &script->entries[i].event;
    const MsBoardFigure *figure = ms_board_figure(self, event->unit);
    if (!figure || ms_event_note_kind(event) == MS_NOTE_NONE)
      continue;
    UnitNotes *own = &all[figure - first];
    own->n_in_all++;
    if (script->times[i] <= age)
      add_note(own->notes, &own->n_landed, event, age - script->times[i]);
  }
  for (UnitNotes *own = all; own < all + self->figures->len; own++) {
    for (guint i = 0; i < own->n_landed; i++)
      own->notes[i].n_slots = MIN(own->n_in_all, MS_MOST_NOTES);
    g_array_append_vals(self->notes, own->notes, own->n_landed);
  }
}

char *ms_board_dup_name(const MsBoardFigure *figure) {
  return ms_unit_dup_name(figure->unit.origin, figure->unit.number);
}

static char *dup_action(MsEvent event) {
  g_autofree char *unit = ms_unit_dup_name(event.unit_origin, event.unit_number);
  g_autofree char *other = ms_unit_dup_name(event.other_origin, event.other_number);
  if (event.kind == MS_EVENT_CAST)
    return g_strdup_printf(_("%s uses %s"), unit, event.what->name);
  return is_basic_attack(&event) ? g_strdup_printf(_("%s attacks %s"), other, unit)
                                 : ms_event_dup_text(&event);
}

/* A turn is told by its first action, or else by what kept its unit from one. */
static char *dup_headline(const MsScene *scene, const Script *script, double age) {
  const MsEvent *told = NULL;
  bool in_turn = false, acted = false;
  for (guint i = 0; i < script->count; i++) {
    const MsEvent *event = &script->entries[i].event;
    bool is_action =
        event->kind == MS_EVENT_CAST || event->kind == MS_EVENT_CANCEL || is_basic_attack(event);
    in_turn |= event->kind == MS_EVENT_TURN;
    if (event->kind == MS_EVENT_STAGE || (event->kind == MS_EVENT_WAVE && script->times[i] <= age))
      return ms_event_dup_text(event);
    if (in_turn && !acted &&
        (is_action || event->kind == MS_EVENT_TURN || event->kind == MS_EVENT_PASS)) {
      told = event;
      acted = is_action;
    }
  }
  if (told)
    return dup_action(ms_recording_shown_event(scene->recording, *told));
  int round = ms_turns_round(ms_replay_fight(scene->replay));
  return round > 0 ? g_strdup_printf(_("Round %d ends"), round) : g_strdup(_("The fight begins"));
}

static char *dup_detail(const Script *script, double age) {
  for (guint i = script->count; i-- > 0;) {
    const MsEvent *event = &script->entries[i].event;
    char *sum = script->times[i] <= age ? ms_event_dup_breakdown(event) : NULL;
    if (sum)
      return sum;
  }
  return NULL;
}

MsBoard *ms_board_new(const MsScene *scene, double age) {
  g_auto(Script) script = write_script(scene);
  MsBoard *self = g_new(MsBoard, 1);
  *self = (MsBoard){g_array_sized_new(FALSE, FALSE, sizeof(MsBoardFigure), scene->units->len),
                    g_array_new(FALSE, FALSE, sizeof(MsBoardNote)), NULL, dup_detail(&script, age),
                    age >= script.end};
  gather_figures(self->figures, scene, &script, age);
  act_out(self->figures, scene, &script, age);
  drop_needless_numbers(self->figures, scene->recording);
  write_notes(self, &script, age);
  self->headline = dup_headline(scene, &script, age);
  return self;
}

void ms_board_free(MsBoard *self) {
  g_array_unref(self->figures);
  g_array_unref(self->notes);
  g_free(self->headline);
  g_free(self->detail);
  g_free(self);
}
