#include "fight/combat/spawn.h"
#include "fight/combat/statuses.h"
#include "fight/realtime/body-changes-private.h"
#include "fight/realtime/hazard-list-private.h"
#include "fight/realtime/hazards-private.h"
#include "fight/realtime/state-machine-private.h"
#include "fight/realtime/thinking-private.h"
#include "fight/realtime/tick-private.h"

/* The monsters are passed over in groups of this many, while none in a group is due. */
enum { GROUP_SIZE = 16 };

/* What the code of a tick may be compiled for: see play_ticks(). */
typedef struct {
  bool is_small; /* so all its monsters are one group */
  MsSide first;
  guint n_players;
} TickShape;

static inline void act_if_awake(MsRealtime *fight, MsActor *unit, int now) {
  if (unit->wake > now)
    return;
  if (G_UNLIKELY(unit->core.dead))
    unit->wake = MS_NEVER;
  else if (ms_fight_is_on(&fight->core))
    ms_machine_act(fight, unit);
}

/* What one pass over the monsters does, to those that are due by then. */
typedef struct {
  bool act, watch, players_moved;
  int due;
  guint n_players;
} MonstersPass;

G_ALWAYS_INLINE static inline void play_monster(MsRealtime *fight, MsActor *monster,
                                                MonstersPass pass) {
  int now = fight->state.now;
  if (pass.act)
    act_if_awake(fight, monster, now);
  if (pass.players_moved && monster->mind.state == MS_STATE_MOVE)
    ms_actor_resume(monster, ms_next_steer(now));
  if (pass.players_moved || (pass.watch && monster->sense_at <= now))
    ms_proximity_forecast(fight, monster, pass.n_players);
}

static inline bool is_due(MsDueTicks ticks, int now) {
  return ticks.wake <= now || ticks.sense_at <= now;
}

static inline MsDueTicks earliest(MsDueTicks ticks, int wake, int sense_at) {
  return (MsDueTicks){MIN(ticks.wake, wake), MIN(ticks.sense_at, sense_at)};
}

G_ALWAYS_INLINE static inline MsDueTicks play_group(MsRealtime *fight, char *first, const char *end,
                                                    MonstersPass pass) {
  MsDueTicks group = {MS_NEVER, MS_NEVER};
  for (char *next = first; next < end; next += fight->core.unit_size) {
    MsActor *monster = (MsActor *)next;
    if (monster->wake <= pass.due || (pass.watch && monster->sense_at <= pass.due))
      play_monster(fight, monster, pass);
    group = earliest(group, monster->wake, monster->sense_at);
  }
  return group;
}

/* The monsters act at their turn, and take note of how the players move once those have had theirs.
 * Also finds when they next need looking at. */
G_ALWAYS_INLINE static inline void play_monsters(MsRealtime *fight, bool act, bool watch,
                                                 TickShape shape) {
  MsRealtimeState *state = &fight->state;
  bool players_moved = watch && state->moved[MS_SIDE_PLAYERS], stirred = state->monsters_stirred;
  int now = state->now, due = players_moved ? G_MAXINT : now;
  if (!stirred && !is_due(state->monsters, due))
    return;
  state->monsters_stirred = false;
  const MsSideUnits *side = &fight->core.sides[MS_SIDE_MONSTERS];
  MonstersPass pass = {act, watch, players_moved, due, shape.n_players};
  if (shape.is_small) {
    state->monsters = play_group(fight, side->first, side->end, pass);
    return;
  }
  MsDueTicks all = {MS_NEVER, MS_NEVER};
  for (char *next = side->first, *end; next < side->end; next = end) {
    MsActor *first = (MsActor *)next;
    end = next + MIN(GROUP_SIZE * fight->core.unit_size, (gsize)(side->end - next));
    if (stirred || state->monsters_stirred || is_due(first->group, due))
      first->group = play_group(fight, next, end, pass);
    all = earliest(all, first->group.wake, first->group.sense_at);
  }
  state->monsters = all;
}

static inline void play_hazards(MsRealtime *fight, MsSide side) {
  MsHazards *hazards = &fight->hazards[side];
  bool *enemies_moved = &fight->state.moved[ms_other_side(side)];
  if (hazards->n_live > 0 || hazards->calm_is_over) {
    if ((hazards->wake <= fight->state.now || *enemies_moved) &&
        !ms_fight_monsters_are_down(&fight->core))
      ms_hazard_list_play(fight, side);
    fight->state.next = MIN(fight->state.next, hazards->wake);
  }
  *enemies_moved = false;
}

/* This comes last, since anything in a tick may wake a player. */
static inline void schedule_players(MsRealtime *fight, guint n_players) {
  MsRealtimeState *state = &fight->state;
  int next = state->next, sense_at = state->sense_at;
  for (guint i = 0; i < n_players; i++) {
    const MsActor *player = ms_realtime_player(fight, i);
    sense_at = MIN(sense_at, player->body.leg.end);
    next = MIN(next, player->wake);
  }
  state->sense_at = sense_at;
  state->next = MIN(next, sense_at);
}

/* The last moment that falls in that tick. */
static inline MsFineTime end_of_tick(int tick) {
  return tick * MS_FINE_TICK + MS_FINE_TICK / 2 - 1;
}

G_GNUC_NO_INLINE static void apply_auras(MsRealtime *fight, int now) {
  bool polls = fight->polls_auras && now % MS_STEER_TICKS == 0;
  if (polls || fight->state.auras_crossed)
    ms_proximity_apply_auras(fight, polls);
}

/* A side's passives and statuses tick just before it acts. */
static inline void pass_time(MsRealtime *fight, MsSide side, int now) {
  if (G_UNLIKELY(fight->core.state.due[side] <= end_of_tick(now)))
    ms_statuses_pass_time(&fight->core, side, end_of_tick(now));
}

static void plan_upkeep(MsRealtime *fight) {
  MsRealtimeState *state = &fight->state;
  const MsFineTime *due = fight->core.state.due;
  state->upkeep_at = MIN(ms_timer_tick(MIN(due[0], due[1])), state->arrival_at);
  if (fight->polls_auras)
    state->upkeep_at = MIN(state->upkeep_at, ms_next_steer(state->now));
}

static inline bool is_minded(const MsRealtime *fight) {
  return fight->core.state.changed & (fight->state.minded[0] | fight->state.minded[1]);
}

/* Follows every tick that has done more than to move units and land plain hits. */
static void take_in_changes(MsRealtime *fight) {
  MsRealtimeState *state = &fight->state;
  if (fight->free_casts->len > 0) {
    ms_hazards_add_free_casts(fight, state->played - state->now);
    state->next = state->played;
  }
  if (state->reshaped || state->players_changed)
    ms_bodies_reshape(fight);
  if (state->reshaped || state->players_changed || state->replanned)
    ms_ticks_wake_all(fight);
  if (is_minded(fight))
    ms_thinking_note_events(fight);
  state->reshaped = state->players_changed = state->replanned = false;
  fight->core.state.changed = 0;
  plan_upkeep(fight);
}

/* What an effect casts lands in the same tick, even on the death of the last monster. */
G_GNUC_NO_INLINE static void end_with_upkeep(MsRealtime *fight, int now) {
  MsRealtimeState *state = &fight->state;
  if (fight->free_casts->len > 0) {
    ms_hazards_add_free_casts(fight, 0);
    ms_hazard_list_play(fight, state->first_side);
    ms_hazard_list_play(fight, ms_other_side(state->first_side));
    state->next = state->played;
  }
  if (state->needs_settling || fight->core.pending->len > 0 || state->arrival_at <= now)
    ms_ticks_settle(fight);
  else
    take_in_changes(fight);
}

static inline bool has_changes(const MsRealtime *fight, int now) {
  const MsRealtimeState *state = &fight->state;
  return state->needs_settling | state->replanned | state->reshaped | (state->upkeep_at <= now) |
         fight->core.state.effects_ran | is_minded(fight);
}

G_ALWAYS_INLINE static inline void play_tick(MsRealtime *fight, int now, TickShape shape) {
  MsRealtimeState *state = &fight->state;
  MsSide first = shape.first;
  guint n_players = shape.n_players;
  state->now = now;
  state->played = now + 1;
  fight->core.state.elapsed = now * MS_FINE_TICK;
  fight->core.state.changed = 0;
  fight->core.state.effects_ran = false;
  if (state->sense_at <= now)
    ms_proximity_update(fight, n_players);
  if (G_UNLIKELY(state->upkeep_at <= now || state->auras_crossed))
    apply_auras(fight, now);
  pass_time(fight, first, now);
  if (first == MS_SIDE_MONSTERS) {
    play_monsters(fight, true, false, shape);
    pass_time(fight, MS_SIDE_PLAYERS, now);
  }
  for (guint i = 0; i < n_players; i++)
    act_if_awake(fight, ms_realtime_player(fight, i), now);
  if (first == MS_SIDE_PLAYERS)
    pass_time(fight, MS_SIDE_MONSTERS, now);
  /* The rest of this tick takes note of whoever has been woken or slowed so far. */
  state->replanned = false;
  play_monsters(fight, first == MS_SIDE_PLAYERS, true, shape);
  state->sense_at = state->monsters.sense_at;
  state->next = state->monsters.wake;
  play_hazards(fight, first);
  play_hazards(fight, ms_other_side(first));
  schedule_players(fight, n_players);
  if (G_UNLIKELY(has_changes(fight, now)))
    end_with_upkeep(fight, now);
  state->next = MIN(state->next, state->upkeep_at);
}

G_ALWAYS_INLINE static inline void play_ticks_of(MsRealtime *fight, int stop, bool is_small,
                                                 MsSide first) {
  const MsRealtimeState *state = &fight->state;
  while (ms_fight_is_on(&fight->core) && MAX(state->next, state->played) < stop)
    play_tick(
        fight, MAX(state->next, state->played),
        (TickShape){is_small, first, is_small ? 1 : fight->core.sides[MS_SIDE_PLAYERS].length});
}

/* The same code three times. For one player against a few, the constants let the compiler drop the
 * loops over players and over groups. */
G_GNUC_NO_INLINE static void play_ticks(MsRealtime *fight, int stop) {
  ms_monsters_stir(fight);
  if (fight->core.snapshot->players_room > 1 ||
      fight->core.sides[MS_SIDE_MONSTERS].length > GROUP_SIZE)
    play_ticks_of(fight, stop, false, fight->state.first_side);
  else if (fight->state.first_side == MS_SIDE_PLAYERS)
    play_ticks_of(fight, stop, true, MS_SIDE_PLAYERS);
  else
    play_ticks_of(fight, stop, true, MS_SIDE_MONSTERS);
}

void ms_ticks_play_until(MsRealtime *fight, int tick) {
  MsRealtimeState *state = &fight->state;
  int time_limit = fight->core.snapshot->options.time_limit, stop = MIN(tick, time_limit);
  if (state->played <= time_limit / 2 && stop > time_limit / 2) {
    play_ticks(fight, time_limit / 2);
    fight->core.state.half_time = fight->core.state.tallies[MS_SIDE_MONSTERS];
  }
  play_ticks(fight, stop);
  if (ms_fight_is_on(&fight->core) && stop > state->played) {
    state->now = stop - 1;
    state->played = stop;
    fight->core.state.elapsed = state->now * MS_FINE_TICK;
  }
  if (state->played >= time_limit)
    ms_fight_end(&fight->core, MS_RESULT_TIMEOUT);
}

G_GNUC_NO_INLINE void ms_ticks_settle(MsRealtime *fight) {
  MsRealtimeState *state = &fight->state;
  MsUnitId first_new = fight->core.state.next_id;
  ms_spawn_settle(&fight->core, end_of_tick(state->played));
  state->arrival_at = ms_timer_tick(ms_spawn_next_arrival(&fight->core)) - 1;
  ms_monsters_stir(fight);
  if (state->needs_settling && fight->core.state.next_id == first_new) {
    ms_proximity_note_deaths(fight);
    schedule_players(fight, fight->core.sides[MS_SIDE_PLAYERS].length);
  } else {
    state->regroup = true;
    state->sense_at = state->next = state->played;
  }
  state->needs_settling = false;
  take_in_changes(fight);
}

void ms_ticks_wake_all(MsRealtime *fight) {
  MsRealtimeState *state = &fight->state;
  state->next = state->sense_at = state->played;
  state->regroup = true;
  ms_monsters_stir(fight);
  for (MsSide side = 0; side < MS_N_SIDES; side++) {
    ms_hazards_end_calm(fight, side);
    MS_FOR_ACTORS (unit, fight, side)
      unit->wake = unit->alarm = unit->sense_at = state->played;
  }
}
