/* How the real-time clock joins the rules of combat. The ticks themselves are in tick.c. */
#include "fight/combat/run.h"
#include "fight/combat/spawn.h"
#include "fight/realtime/body-changes-private.h"
#include "fight/realtime/casting-private.h"
#include "fight/realtime/hazard-list-private.h"
#include "fight/realtime/movement-private.h"
#include "fight/realtime/placement-private.h"
#include "fight/realtime/state-machine-private.h"
#include "fight/realtime/tick-private.h"
#include "fight/realtime/ties-private.h"
#include "fight/realtime/timeout-reason-private.h"

static void on_spawned(MsFight *core, MsUnit *unit, const MsSlot *slot, const MsUnit *parent) {
  ms_actor_place((MsRealtime *)core, (MsActor *)unit, slot, (const MsActor *)parent);
}

static void on_alerted(MsFight *core, MsUnit *unit, double change) {
  ms_actor_wake((MsActor *)unit, ((MsRealtime *)core)->state.now);
  ms_monsters_stir((MsRealtime *)core);
}

static void on_modified(MsFight *core, MsUnit *unit, const MsStats *before) {
  ms_body_note_modifiers((MsRealtime *)core, (MsActor *)unit, before);
}

static void on_dying(MsFight *core, MsUnit *unit) {
  MsRealtime *fight = (MsRealtime *)core;
  fight->state.needs_settling = true;
  fight->state.players_changed |= unit->side == MS_SIDE_PLAYERS;
  ms_ties_note_death(fight, (MsActor *)unit);
  ms_machine_enter(fight, (MsActor *)unit, MS_STATE_DIE);
}

static void on_revived(MsFight *core, MsUnit *unit) {
  MsRealtime *fight = (MsRealtime *)core;
  ms_actor_start_mind(fight, (MsActor *)unit);
  ms_body_note_modifiers(fight, (MsActor *)unit, unit->stats);
  fight->state.reshaped = true;
}

static void on_launch(MsFight *core, MsUnit *caster, const MsSkill *skill, MsUnit *target,
                      MsLuck luck) {
  ms_casting_launch((MsRealtime *)core, (MsActor *)caster, skill, (MsActor *)target, luck);
}

static double measure_gap(const MsFight *core, const MsUnit *one, const MsUnit *other) {
  int now = ((const MsRealtime *)core)->state.now;
  return ms_square(ms_subtract(ms_actor_at((const MsActor *)one, now),
                               ms_actor_at((const MsActor *)other, now)));
}

static double push_unit(MsFight *core, MsUnit *unit, const MsUnit *from, double distance) {
  return ms_body_push((MsRealtime *)core, (MsActor *)unit, (const MsActor *)from, distance);
}

static void locate_event(const MsFight *core, const MsUnit *unit, MsEvent *event) {
  int now = ((const MsRealtime *)core)->state.now;
  const MsActor *actor = (const MsActor *)unit;
  event->tick = event->kind == MS_EVENT_END ? core->state.outcome.ticks : now;
  if (!unit->gone && (event->kind != MS_EVENT_CAST || event->other != MS_NO_UNIT))
    event->at = ms_actor_at(actor, now);
  if (event->kind == MS_EVENT_SPAWN)
    event->state = actor->mind.state;
}

static void start_fight(MsFight *core) {
  MsRealtime *fight = (MsRealtime *)core;
  MsControls held = core->run.n_fought > 0 ? fight->state.controls : (MsControls){0};
  fight->state = (MsRealtimeState){
      .regroup = true, .controls = held, .first_side = ms_ties_draw_first_side(fight)};
  for (MsSide side = 0; side < MS_N_SIDES; side++)
    ms_hazard_list_empty(&fight->hazards[side]);
  if (fight->free_casts->len > 0)
    g_array_set_size(fight->free_casts, 0);
  ms_spawn_encounter(core);
  ms_ticks_settle(fight);
  guint n_units = core->sides[MS_SIDE_PLAYERS].length + core->sides[MS_SIDE_MONSTERS].length;
  fight->state.direction_matters |= n_units > 2 || core->snapshot->arena.n_walls > 0;
}

static void run_until(MsFight *core, int tick) {
  ms_ticks_play_until((MsRealtime *)core, tick);
}

static int count_ticks(const MsFight *core) {
  return ((const MsRealtime *)core)->state.played;
}

static void update_outcome(const MsFight *core, MsOutcome *outcome) {
  const MsRealtime *fight = (const MsRealtime *)core;
  const MsRealtimeState *state = &fight->state;
  bool timed_out = outcome->result == MS_RESULT_TIMEOUT;
  outcome->ticks = timed_out || ms_fight_is_on(core) ? state->played : state->now;
  const MsActorMind *mind = &ms_realtime_player(fight, 0)->mind;
  outcome->walking_ticks =
      mind->walked + (mind->state == MS_STATE_MOVE ? outcome->ticks - mind->entered : 0);
  if (timed_out && !core->snapshot->preview)
    outcome->timeout_reason = ms_find_timeout_reason(fight);
  if (state->distances.mattered || (state->directions.mattered && state->direction_matters))
    outcome->chance = MAX(outcome->chance, MS_CHANCE_PLACES);
  if (!ms_fight_is_on(core) && outcome->chance != MS_CHANCE_DICE &&
      ms_ties_mattered((MsRealtime *)core, outcome))
    outcome->chance = MS_CHANCE_DICE;
}

static void copy_state(MsFight *core, MsStateCopy *copy) {
  MsRealtime *fight = (MsRealtime *)core;
  ms_state_copy(copy, &fight->state, sizeof fight->state);
  for (MsSide side = 0; side < MS_N_SIDES; side++)
    ms_hazard_list_copy(&fight->hazards[side], copy);
}

static void clear_fight(MsFight *core) {
  MsRealtime *fight = (MsRealtime *)core;
  for (MsSide side = 0; side < MS_N_SIDES; side++)
    ms_hazard_list_clear(&fight->hazards[side]);
  g_array_unref(fight->free_casts);
}

/* Only the aura of a passive on enemies has a ring. */
static bool has_aura_without_ring(const MsSnapshot *snapshot) {
  for (MsDefKind kind = MS_DEF_STATUS; kind <= MS_DEF_PASSIVE; kind++) {
    for (guint i = 0; i < ms_snapshot_count(snapshot, kind); i++) {
      MsDefList effects = ((const MsEffectOwner *)ms_snapshot_def(snapshot, kind, i))->effects;
      for (guint e = 0; e < effects.length; e++)
        if (MS_DEF_AT(MsEffect, effects, e)->radius < INFINITY &&
            MS_DEF_AT(MsEffect, effects, e)->triggers &
                (kind == MS_DEF_STATUS ? MS_AURAS : MS_MODIFIES_ALLIES))
          return true;
    }
  }
  return false;
}

MsFight *ms_realtime_new(const MsSnapshot *snapshot) {
  static const MsClockPlaces PLACES = {measure_gap, push_unit};
  static const MsClock CLOCK = {
      .on = {on_spawned, on_alerted, on_modified, on_dying, on_revived, on_launch, locate_event},
      .places = &PLACES,
      .start = start_fight,
      .run_until = run_until,
      .count_ticks = count_ticks,
      .update_outcome = update_outcome,
      .copy_state = copy_state,
      .clear = clear_fight,
  };
  MsRealtime *fight = g_new0(MsRealtime, 1);
  gsize n_timers = ms_snapshot_count(snapshot, MS_DEF_PATTERN);
  fight->spots_offset = sizeof(MsActor) + snapshot->players_room * sizeof(MsEnemyPair);
  fight->timers_offset = fight->spots_offset + snapshot->most_steps * sizeof(MsPoint);
  gsize size = fight->timers_offset + n_timers * sizeof(MsFineTime), alignment = G_ALIGNOF(MsActor);
  ms_combat_init(&fight->core, snapshot, &CLOCK, (size + alignment - 1) / alignment * alignment);
  fight->free_casts = g_array_new(FALSE, FALSE, sizeof(MsHazard));
  fight->facts_of_steps =
      MS_HOLDS(ATTACK_READY) | MS_HOLDS(DONE) | (snapshot->arena.side_view ? MS_HOLDS(AT_WALL) : 0);
  fight->polls_auras = has_aura_without_ring(snapshot);
  for (MsSide side = 0; side < MS_N_SIDES; side++)
    ms_hazard_list_init(&fight->hazards[side]);
  return &fight->core;
}

void ms_fight_wake_all(MsFight *fight) {
  ms_ticks_wake_all((MsRealtime *)fight);
}

void ms_fight_steer(MsFight *fight, const MsControls *controls) {
  ((MsRealtime *)fight)->state.controls = *controls;
  ms_fight_wake_all(fight);
}

void ms_fight_drop(MsFight *fight, guint extra, MsPoint at) {
  g_return_if_fail(extra < fight->snapshot->extras.length);
  if (!ms_fight_is_on(fight) || fight->run.between)
    return;
  MsRealtime *realtime = (MsRealtime *)fight;
  realtime->state.drop_at = ms_arena_clamp(fight->snapshot, at);
  ms_spawn_extra(fight, MS_DEF_AT(MsStats, fight->snapshot->extras, extra),
                 ms_luck(fight->state.luck, MS_LUCK_DROP, realtime->state.n_drops++));
  ms_ticks_settle(realtime);
  if (fight->carried)
    ms_run_update_outcome(fight);
  else
    ms_combat_update_outcome(fight);
}
