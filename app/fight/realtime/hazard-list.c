#include "fight/realtime/hazard-list-private.h"

#include "fight/realtime/shots-private.h"

/* From here on, sorting the enemies by place costs less than trying each shot on each of them. */
enum { CROWD_ENEMIES = 48, CROWD_HAZARDS = 16 };

/* Finished hazards are dropped once this many have been cast, or a quarter of all. */
enum { TIDY_COUNT = 32 };

void ms_hazard_list_init(MsHazards *hazards) {
  *hazards = (MsHazards){g_new(MsHazard, TIDY_COUNT), g_new(guint, TIDY_COUNT), .room = TIDY_COUNT,
                         .contacts = g_array_sized_new(FALSE, FALSE, sizeof(MsContact), 1)};
}

void ms_hazard_list_clear(MsHazards *hazards) {
  g_free(hazards->items);
  g_free(hazards->live);
  g_array_unref(hazards->contacts);
}

void ms_hazard_list_empty(MsHazards *hazards) {
  hazards->length = hazards->n_live = 0;
  hazards->tidy_length = TIDY_COUNT;
  hazards->wake = MS_NEVER;
  if (hazards->contacts->len > 0)
    g_array_set_size(hazards->contacts, 0);
}

void ms_hazard_list_copy(MsHazards *hazards, MsStateCopy *copy) {
  ms_state_copy(copy, &hazards->wake, sizeof hazards->wake);
  ms_state_copy(copy, &hazards->calm_is_over, sizeof hazards->calm_is_over);
  ms_state_copy(copy, &hazards->length, sizeof hazards->length);
  ms_state_copy(copy, hazards->items, hazards->length * sizeof *hazards->items);
  ms_state_copy(copy, &hazards->n_live, sizeof hazards->n_live);
  ms_state_copy(copy, hazards->live, hazards->n_live * sizeof *hazards->live);
  guint n_contacts = hazards->contacts->len;
  ms_state_copy(copy, &n_contacts, sizeof n_contacts);
  g_array_set_size(hazards->contacts, n_contacts);
  ms_state_copy(copy, hazards->contacts->data, n_contacts * sizeof(MsContact));
}

static inline bool is_live(const MsHazard *hazard) {
  return MIN(hazard->wake, hazard->calm_until) < MS_NEVER;
}

/* Drops those that are finished, and lists the live ones anew. */
G_GNUC_NO_INLINE static void tidy(MsHazards *hazards, int now) {
  guint kept = 0, n_live = 0;
  for (guint i = 0; i < hazards->length; i++) {
    MsHazard *hazard = &hazards->items[i];
    if (hazard->until < now)
      continue;
    if (hazards->calm_is_over && !hazard->spent)
      hazard->calm_until = hazard->armed;
    hazards->live[n_live] = kept;
    n_live += is_live(hazard);
    hazards->items[kept++] = *hazard;
  }
  hazards->length = kept;
  hazards->n_live = n_live;
  hazards->calm_is_over = false;
  ms_contacts_prune(hazards, now);
}

inline void ms_hazard_list_update(MsHazards *hazards, int now) {
  if (G_UNLIKELY(hazards->calm_is_over))
    tidy(hazards, now);
}

static void make_hazard_room(MsHazards *hazards, guint count, int now) {
  tidy(hazards, now);
  hazards->tidy_length = hazards->length + count + MAX(hazards->length / 4, TIDY_COUNT);
  if (hazards->tidy_length <= hazards->room)
    return;
  hazards->room = 2 * hazards->tidy_length;
  hazards->items = g_renew(MsHazard, hazards->items, hazards->room);
  hazards->live = g_renew(guint, hazards->live, hazards->room);
}

MsHazard *ms_hazard_list_extend(MsHazards *hazards, guint count, int armed, int now) {
  if (G_UNLIKELY(hazards->length + count > hazards->tidy_length))
    make_hazard_room(hazards, count, now);
  guint first = hazards->length, *live = hazards->live + hazards->n_live;
  for (guint i = 0; i < count; i++)
    live[i] = first + i;
  hazards->length += count;
  hazards->n_live += count;
  hazards->wake = MIN(hazards->wake, armed);
  return &hazards->items[first];
}

static void play_direct(MsRealtime *fight, MsHazard *hazard, MsSide side) {
  MsActor *target = ms_hazard_target(fight, hazard, side);
  hazard->wake = hazard->calm_until = MS_NEVER;
  hazard->spent = true;
  if (target)
    ms_hazard_touch(fight, hazard, target, 0);
}

static inline void play_hazard(MsRealtime *fight, MsHazard *hazard, MsSide side,
                               const MsUnitGrid *crowd) {
  if (hazard->until < fight->state.now)
    hazard->wake = hazard->calm_until = MS_NEVER;
  else if (ms_hazard_flies(hazard))
    ms_shot_play(fight, hazard, side, crowd);
  else if (ms_hazard_is_direct(hazard))
    play_direct(fight, hazard, side);
  else
    ms_area_play(fight, hazard, side);
}

/* A hazard's forecast holds only while its enemies keep their course, and its calm whatever they
 * do. */
static void play_live(MsRealtime *fight, MsSide side, bool enemies_moved, const MsUnitGrid *crowd) {
  MsHazards *hazards = &fight->hazards[side];
  int now = fight->state.now, first = MS_NEVER, trust = enemies_moved ? 0 : MS_NEVER;
  guint *kept = hazards->live;
  for (const guint *place = kept, *end = kept + hazards->n_live; place < end; place++) {
    MsHazard *hazard = &hazards->items[*place];
    hazard->wake = MIN(hazard->wake, MAX(hazard->calm_until, trust));
    if (hazard->wake <= now)
      play_hazard(fight, hazard, side, crowd);
    bool goes_on = is_live(hazard) & (hazard->until > now);
    first = MIN(first, hazard->wake <= hazard->until ? hazard->wake : MS_NEVER);
    *kept = *place;
    kept += goes_on;
  }
  hazards->n_live = kept - hazards->live;
  hazards->wake = first;
}

G_GNUC_NO_INLINE static void play_in_crowd(MsRealtime *fight, MsSide side, bool enemies_moved) {
  MsUnitGrid crowd;
  ms_unit_grid_init(&crowd, fight, ms_other_side(side));
  play_live(fight, side, enemies_moved, &crowd);
}

void ms_hazard_list_play(MsRealtime *fight, MsSide side) {
  MsHazards *hazards = &fight->hazards[side];
  const MsSideUnits *enemies = &fight->core.sides[ms_other_side(side)];
  bool moved = fight->state.moved[ms_other_side(side)];
  ms_hazard_list_update(hazards, fight->state.now);
  if (enemies->n_living >= CROWD_ENEMIES && enemies->length <= MS_MAX_LIVE_UNITS &&
      hazards->n_live >= CROWD_HAZARDS)
    play_in_crowd(fight, side, moved);
  else
    play_live(fight, side, moved, NULL);
}
