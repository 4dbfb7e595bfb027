#include "fight/combat/combat.h"

#include "base/error.h"
#include "fight/combat/individuals.h"
#include "fight/combat/rewards.h"
#include "fight/data/hash.h"

void ms_combat_init(MsFight *fight, const MsSnapshot *snapshot, const MsClock *clock,
                    gsize unit_size) {
  guint n_statuses = ms_snapshot_count(snapshot, MS_DEF_STATUS);
  gsize statuses_offset =
      unit_size + ms_snapshot_count(snapshot, MS_DEF_SKILL) * sizeof(MsSkillTimer);
  *fight = (MsFight){
      .unit_size = statuses_offset + n_statuses * sizeof(MsHeldStatus),
      .clock = clock,
      .snapshot = ms_snapshot_ref(snapshot),
      .timers_offset = unit_size,
      .statuses_offset = statuses_offset,
      .n_members = snapshot->members.length,
      .fractions = snapshot->options.fractions,
      .real_time = snapshot->options.timing == MS_TIMING_REAL_TIME,
      .figures = g_new0(double, ms_figure_start(snapshot, MS_N_FIGURES)),
      .uptimes = g_new0(MsStatusUptime, n_statuses + 1),
      .arriving = g_new(MsArrivingSlot, ms_snapshot_count(snapshot, MS_DEF_SLOT) + 1),
      .carried_size =
          sizeof(MsCarriedMember) + ms_snapshot_count(snapshot, MS_DEF_SKILL) * sizeof(gint64),
      .pending = g_array_new(FALSE, FALSE, sizeof(MsPendingSpawn)),
      .scratch = ms_pool_new(),
      .individuals = ms_individuals_new(snapshot),
  };
  ms_memo_init(&fight->memo);
  if (!ms_rule_is_steady(snapshot->hit_rules[MS_RULE_HIT_CHANCE]) ||
      !ms_rule_is_steady(snapshot->hit_rules[MS_RULE_DAMAGE]))
    fight->hit_triggers = MS_VARIES_HITS;
  for (MsFightFigure figure = 0; figure <= MS_N_FIGURES; figure++)
    fight->figure_starts[figure] = ms_figure_start(snapshot, figure);
  for (MsDamageSourceKind kind = 0; kind < MS_N_DAMAGE_SOURCE_KINDS; kind++) {
    double **losses = fight->losses[ms_source_def_kinds[kind]];
    guint start = ms_source_start(snapshot, kind);
    losses[MS_SIDE_PLAYERS] = ms_fight_figure(fight, MS_FIGURE_DAMAGE_TAKEN) + start;
    losses[MS_SIDE_MONSTERS] = ms_fight_figure(fight, MS_FIGURE_DAMAGE_DEALT) + start;
  }
  if (snapshot->stages.length > 0) {
    fight->carried = g_malloc0_n(fight->n_members, fight->carried_size);
    fight->spawned_before = g_new0(double, ms_snapshot_count(snapshot, MS_DEF_BREED) + 1);
  }
  for (MsSide side = 0; side < MS_N_SIDES; side++) {
    char *units = g_malloc(fight->unit_size);
    fight->sides[side] = (MsSideUnits){units, units, .room = 1};
  }
}

void ms_combat_clear(MsFight *fight) {
  for (MsSide side = 0; side < MS_N_SIDES; side++)
    g_free(fight->sides[side].first);
  g_clear_error(&fight->error);
  ms_memo_clear(&fight->memo);
  ms_individuals_free(fight->individuals);
  ms_pool_free(fight->scratch);
  g_free(fight->options);
  g_free(fight->modifiers.items);
  g_free(fight->spare_targets.items);
  g_free(fight->targets.items);
  g_free(fight->named.items);
  g_array_unref(fight->pending);
  g_free(fight->carried);
  g_free(fight->arriving);
  g_free(fight->uptimes);
  g_free(fight->spawned_before);
  g_free(fight->figures);
  ms_snapshot_unref(fight->snapshot);
}

inline void ms_combat_begin_fight(MsFight *fight, MsLuck luck) {
  fight->state = (MsCombatState){
      .luck = luck,
      .due = {MS_FINE_NEVER, MS_FINE_NEVER},
      .outcome = {.figures = fight->figures, .figure_starts = fight->figure_starts},
  };
  for (MsSide side = 0; side < MS_N_SIDES; side++) {
    ms_fight_set_side_length(fight, side, 0);
    fight->sides[side].n_living = 0;
  }
  if (fight->pending->len > 0)
    g_array_set_size(fight->pending, 0);
}

void ms_combat_reset(MsFight *fight, MsLuck luck) {
  if (fight->state.n_statuses > 0 || fight->carried)
    memset(fight->uptimes, 0,
           ms_snapshot_count(fight->snapshot, MS_DEF_STATUS) * sizeof *fight->uptimes);
  memset(fight->figures, 0, fight->figure_starts[MS_N_FIGURES] * sizeof *fight->figures);
  if (fight->carried)
    fight->run = (MsRunState){0};
  fight->run.luck = luck;
  ms_combat_begin_fight(fight, luck);
  if (fight->error)
    g_clear_error(&fight->error);
  if (ms_individuals_forget(fight->individuals))
    ms_memo_drop_stale(&fight->memo);
}

void ms_work_list_grow(MsWorkList *list, gsize item_size) {
  list->room = MAX(2 * list->room, 16);
  list->items = g_realloc_n(list->items, list->room, item_size);
}

/* Zeroes are left out, so that a breed which never appears makes no difference. */
static guint64 digest_figure(guint64 hash, const MsFight *fight, MsFightFigure figure) {
  for (guint i = fight->figure_starts[figure]; i < fight->figure_starts[figure + 1]; i++)
    if (fight->figures[i] > 0)
      hash = ms_mix_number(hash, fight->figures[i]);
  return hash;
}

static guint64 digest(const MsFight *fight) {
  const MsOutcome *outcome = &fight->state.outcome;
  guint64 hash = ms_mix_number(ms_mix(outcome->result, outcome->ticks), outcome->hp_left);
  hash = digest_figure(ms_mix_number(hash, outcome->experience), fight, MS_FIGURE_DAMAGE_TAKEN);
  return digest_figure(hash, fight, MS_FIGURE_SPAWNED);
}

static void update_uptimes(MsFight *fight) {
  MsFineTime length = fight->state.outcome.ticks * MS_FINE_TICK;
  MsFineTime whole = length + fight->run.before.ticks * MS_FINE_TICK;
  double *shares = ms_fight_figure(fight, MS_FIGURE_UPTIME);
  for (guint i = 0; i < ms_snapshot_count(fight->snapshot, MS_DEF_STATUS); i++) {
    const MsStatusUptime *uptime = &fight->uptimes[i];
    MsFineTime total = uptime->total + (uptime->n_bearers > 0 ? length - uptime->since : 0);
    shares[i] = total > 0 && whole > 0 ? (double)total / (double)whole : 0;
  }
}

MsMemberLevels ms_combat_member_levels(const MsFight *fight) {
  gint64 first = ms_fight_unit(fight, MS_SIDE_PLAYERS, 0)->base->level;
  MsMemberLevels levels = {first, first, first};
  for (guint i = 1; i < fight->n_members; i++) {
    gint64 level = ms_fight_unit(fight, MS_SIDE_PLAYERS, i)->base->level;
    levels.lowest = MIN(levels.lowest, level);
    levels.highest = MAX(levels.highest, level);
  }
  return levels;
}

void ms_combat_update_outcome(MsFight *fight) {
  MsOutcome *outcome = &fight->state.outcome;
  outcome->hp_left = outcome->max_hp = 0;
  for (guint i = 0; i < fight->n_members; i++) {
    const MsUnit *member = ms_fight_unit(fight, MS_SIDE_PLAYERS, i);
    outcome->hp_left += ms_fight_figure(fight, MS_FIGURE_MEMBER_HP)[i] = member->hp;
    outcome->max_hp += member->stats->hp;
    ms_fight_figure(fight, MS_FIGURE_SURVIVAL)[i] = !member->dead;
  }
  outcome->levels = ms_combat_member_levels(fight);
  outcome->monster_hp_left = 0;
  MS_FOR_UNITS (const MsUnit, monster, fight, MS_SIDE_MONSTERS)
    outcome->monster_hp_left += monster->hp;
  outcome->chance = fight->state.dice.mattered ? MS_CHANCE_DICE : MS_CHANCE_NONE;
  fight->clock->update_outcome(fight, outcome);
  if (fight->state.n_statuses > 0 || fight->carried)
    update_uptimes(fight);
  if (ms_fight_is_on(fight))
    return;
  if (outcome->result == MS_RESULT_LOSS && fight->snapshot->n_waves > 0 && !fight->carried)
    ms_fight_figure(fight, MS_FIGURE_LOST_ON_WAVE)[fight->state.wave] = 1;
  if (outcome->result == MS_RESULT_WIN)
    ms_fight_collect_loot(fight);
  outcome->next_exp = fight->carried ? 0 : ms_fight_unit(fight, MS_SIDE_PLAYERS, 0)->base->next_exp;
  if (fight->snapshot->encounter)
    outcome->downtime = fight->run.before.downtime + fight->snapshot->encounter->downtime;
  outcome->digest = digest(fight);
  if (fight->listener)
    ms_fight_tell(fight, ms_fight_unit(fight, MS_SIDE_PLAYERS, 0), NULL,
                  &(MsEvent){MS_EVENT_END, .what = ms_snapshot_player(fight->snapshot),
                             .result = outcome->result, .timeout_reason = outcome->timeout_reason});
}

G_GNUC_NO_INLINE MsUnit *ms_fight_find_unit(const MsFight *fight, MsSide side, MsUnitId id) {
  guint low = 0, high = fight->sides[side].length;
  /* Ids rise by at least 1, and mostly by just that. */
  if (high == 0)
    return NULL;
  high = MIN(id - ms_fight_unit(fight, side, 0)->id, high - 1);
  if (ms_fight_unit(fight, side, high)->id == id)
    return ms_fight_unit(fight, side, high);
  while (low < high) {
    guint middle = (low + high) / 2;
    MsUnit *unit = ms_fight_unit(fight, side, middle);
    if (unit->id == id)
      return unit;
    if (unit->id < id)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

MsUnit *ms_fight_recall(const MsFight *fight, MsUnitRef ref, MsUnit *stand_in) {
  MsUnit *unit = ms_fight_find_unit(fight, ref.side, ref.id);
  if (unit)
    return unit;
  *stand_in = (MsUnit){ref.stats,    ref.stats,           ref.id, ref.side, .dead = true,
                       .gone = true, .number = ref.number};
  return stand_in;
}

void ms_fight_end(MsFight *fight, MsResult result) {
  if (ms_fight_is_on(fight))
    fight->state.outcome.result = result;
}

void ms_fight_fail(MsFight *fight) {
  if (ms_fight_is_on(fight))
    fight->state.outcome.fault = fight->error->message;
  ms_fight_end(fight, MS_RESULT_FAULT);
}

void ms_fight_refuse(MsFight *fight, const char *format, ...) {
  if (!ms_fight_is_on(fight))
    return;
  va_list arguments;
  va_start(arguments, format);
  fight->error = g_error_new_valist(MS_ERROR, MS_ERROR_DATA, format, arguments);
  va_end(arguments);
  ms_fight_fail(fight);
}

double *ms_fight_weights(MsFight *fight, guint count) {
  ms_pool_reset(fight->scratch);
  return ms_pool_alloc(fight->scratch, count * sizeof(double));
}

G_GNUC_NO_INLINE void ms_fight_tell(const MsFight *fight, const MsUnit *unit,
                                    const MsUnitRef *other, MsEvent *event) {
  if (!ms_fight_is_on(fight) && event->kind != MS_EVENT_END && event->kind != MS_EVENT_LEVEL)
    return;
  event->unit = unit->id;
  event->side = unit->side;
  event->unit_origin = ms_def_identity(&unit->stats->def);
  event->hp = unit->hp;
  event->unit_number = unit->number;
  for (guint i = 0; i < fight->n_members; i++)
    event->players_hp += ms_fight_unit(fight, MS_SIDE_PLAYERS, i)->hp;
  event->other = MS_NO_UNIT;
  if (other) {
    event->other = other->id;
    event->other_side = other->side;
    event->other_number = other->number;
    event->other_origin = ms_def_identity(&other->stats->def);
  }
  fight->clock->on.locate_event(fight, unit, event);
  event->tick += fight->run.first_tick;
  fight->listener->hear(fight->listener, event);
}

G_GNUC_NO_INLINE void ms_fight_tell_change(const MsFight *fight, const MsUnit *unit,
                                           const MsCause *cause, MsEvent *event) {
  MsUnitRef other = ms_unit_ref(cause->unit);
  event->what = cause->what ? ms_def_identity(cause->what) : NULL;
  event->effect = cause->effect ? ms_def_identity(cause->effect) : NULL;
  ms_fight_tell(fight, unit, &other, event);
}
