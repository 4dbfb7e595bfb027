#include "fight/realtime/state-machine-private.h"

#include "fight/combat/health.h"
#include "fight/realtime/casting-private.h"
#include "fight/realtime/plan-private.h"
#include "fight/realtime/state-actions-private.h"
#include "fight/realtime/thinking-private.h"

enum { STACK_BITS = 4, STACK_MASK = (1 << STACK_BITS) - 1 };
G_STATIC_ASSERT(MS_N_STATES < (int)STACK_MASK);

static inline guint own_facts(const MsActor *unit, int now) {
  return (guint)ms_actor_attack_is_ready(unit, now) << MS_FACT_ATTACK_READY |
         (guint)(now >= unit->mind.skill_at) << MS_FACT_SKILL_READY |
         (guint)(unit->body.wall != NULL) << MS_FACT_AT_WALL |
         (guint)(now >= unit->mind.done_at) << MS_FACT_DONE;
}

static inline guint find_facts(const MsActor *unit, int now) {
  return own_facts(unit, now) | unit->mind.nearness |
         (guint)(unit->core.hp < unit->core.stats->low_hp) << MS_FACT_LOW_HP;
}

void ms_machine_enter(MsRealtime *fight, MsActor *unit, MsState state) {
  MsState left = unit->mind.state;
  if (ms_state_actions[left].exit)
    ms_state_actions[left].exit(fight, unit);
  if (left == MS_STATE_MOVE)
    unit->mind.walked += fight->state.now - unit->mind.entered;
  unit->mind.entered = fight->state.now;
  unit->mind.state = state;
  unit->mind.exits = &unit->core.stats->machine->exits[state];
  unit->mind.settled = MS_UNSETTLED;
  unit->mind.done_at = MS_NEVER;
  unit->mind.steer_at = 0;
  /* Any other state finds out for itself whether a wall is in its way. */
  if (state != MS_STATE_CLIMB)
    unit->body.wall = NULL;
  if (fight->core.listener)
    ms_fight_tell(&fight->core, &unit->core, NULL,
                  &(MsEvent){MS_EVENT_STATE, .left = left, .state = state});
  if (ms_state_actions[state].enter)
    ms_state_actions[state].enter(fight, unit);
}

/* A behaviour may lead to `die`, which is a death like any other. */
static void go_to(MsRealtime *fight, MsActor *unit, MsState state) {
  if (state == MS_STATE_DIE)
    ms_unit_die(&fight->core, &unit->core);
  else
    ms_machine_enter(fight, unit, state);
}

static MsState destination(const MsActor *unit, const MsTransition *transition) {
  if (transition->to != MS_STATE_BACK)
    return transition->to;
  return unit->mind.stack ? (unit->mind.stack & STACK_MASK) - 1
                          : unit->core.stats->machine->behaviour.start;
}

/* The first transition that matches, or NULL to stay. One that leads to a state already entered in
 * this tick has to wait for the next. */
static inline const MsTransition *find_transition(MsActor *unit, int now, guint entered) {
  const MsStateExits *exits = unit->mind.exits;
  unit->mind.settled = unit->mind.facts & exits->cares;
  guint facts = unit->mind.facts;
  for (const MsTransition *transition = exits->transitions,
                          *end = transition + exits->n_transitions;
       transition < end; transition++) {
    if (~facts & transition->needs || facts & transition->forbids)
      continue;
    if (transition->from == MS_STATE_ANY && transition->to == unit->mind.state)
      return NULL;
    if (!(entered >> destination(unit, transition) & 1))
      return transition;
    unit->mind.settled = MS_UNSETTLED;
    ms_actor_wake(unit, now + 1);
  }
  return NULL;
}

static void enter_first_state(MsRealtime *fight, MsActor *unit) {
  MsState start = unit->core.stats->machine->behaviour.start;
  if (unit->mind.state != start)
    go_to(fight, unit, start);
  else if (ms_state_actions[start].enter)
    ms_state_actions[start].enter(fight, unit);
}

static inline void refresh_facts(MsActor *unit, int now) {
  unit->mind.facts = (unit->mind.facts & MS_THREAT_FACTS) | find_facts(unit, now);
}

G_GNUC_NO_INLINE static void follow_transitions(MsRealtime *fight, MsActor *unit) {
  int now = fight->state.now;
  guint entered = 0;
  if (now == unit->mind.born) {
    enter_first_state(fight, unit);
    refresh_facts(unit, now);
  }
  while (!unit->core.dead) {
    const MsTransition *transition = find_transition(unit, now, entered);
    if (!transition)
      return;
    MsState state = destination(unit, transition);
    if (transition->to == MS_STATE_BACK)
      unit->mind.stack >>= STACK_BITS;
    if (transition->push)
      unit->mind.stack = unit->mind.stack << STACK_BITS | (unit->mind.state + 1);
    entered |= 1U << state;
    go_to(fight, unit, state);
    refresh_facts(unit, now);
  }
}

static MsState state_for_keys(const MsRealtime *fight, const MsActor *unit,
                              const MsControls *keys) {
  bool moving = keys->move.x != 0 || (keys->move.y != 0 && !fight->core.snapshot->arena.side_view);
  bool able = fight->state.now >= unit->mind.action_at;
  bool busy = unit->mind.state == MS_STATE_JUMP || unit->mind.state == MS_STATE_PARRY ||
              (unit->mind.state == MS_STATE_CLIMB && moving);
  if (busy && !(unit->mind.facts & MS_HOLDS(DONE)))
    return unit->mind.state;
  if (keys->jump && able && ms_actor_jump(unit) > 0)
    return MS_STATE_JUMP;
  if (keys->parry && able && ms_actor_parry(unit) > 0)
    return MS_STATE_PARRY;
  if (keys->cast && unit->mind.facts & MS_HOLDS(SKILL_READY))
    return MS_STATE_CAST;
  if (keys->attack && unit->mind.facts & MS_HOLDS(IN_RANGE) &&
      (!moving || unit->mind.facts & MS_HOLDS(ATTACK_READY)))
    return MS_STATE_ATTACK;
  if (!moving)
    return MS_STATE_IDLE;
  return unit->body.wall && unit->mind.state == MS_STATE_MOVE ? MS_STATE_CLIMB : MS_STATE_MOVE;
}

G_GNUC_NO_INLINE static void obey_keys(MsRealtime *fight, MsActor *unit, const MsControls *keys) {
  MsState state = state_for_keys(fight, unit, keys);
  bool again =
      (state == MS_STATE_JUMP || state == MS_STATE_PARRY) && unit->mind.facts & MS_HOLDS(DONE);
  if (state != unit->mind.state || again)
    ms_machine_enter(fight, unit, state);
  /* Should the keys let go of it, it starts from no plan. */
  bool minds = unit->core.stats->machine->minds_hazards;
  unit->mind.plan = (MsPlan){minds ? fight->state.now + 1 : MS_NEVER, .held_since = MS_NEVER};
  ms_actor_wake(unit, fight->state.now + 1);
}

/* Wakes the unit for when a fact that its transitions mention next changes. Rings and hits wake it
 * by themselves. */
static inline void set_alarms(const MsRealtime *fight, MsActor *unit, int now) {
  guint cares = unit->mind.exits->cares;
  int alarm = MIN(unit->mind.think_at, MIN(unit->mind.pattern_at, unit->mind.plan.review_at));
  if ((find_facts(unit, now) ^ unit->mind.facts) & cares & ~MS_THREAT_FACTS)
    alarm = now + 1;
  if (cares & MS_HOLDS(ATTACK_READY) && unit->mind.attack_at > now)
    alarm = MIN(alarm, unit->mind.attack_at);
  if (cares & MS_HOLDS(SKILL_READY) && unit->mind.skill_at > now)
    alarm = MIN(alarm, unit->mind.skill_at);
  if (cares & MS_HOLDS(DONE) && unit->mind.done_at > now)
    alarm = MIN(alarm, unit->mind.done_at);
  ms_actor_wake(unit, alarm);
  if (cares & fight->facts_of_steps)
    unit->alarm = 0;
}

/* Brings its thoughts, its pattern, its plan and its state up to date. */
static inline void decide(MsRealtime *fight, MsActor *unit, int now) {
  const MsControls *keys = ms_actor_controls(fight, unit);
  if (unit->mind.think_at <= now)
    ms_actor_think(fight, unit);
  if (unit->mind.pattern_at <= now) {
    ms_casting_advance(fight, unit);
    if (unit->core.dead)
      return;
    if (unit->mind.state == MS_STATE_CAST && !unit->mind.pattern)
      unit->mind.done_at = now;
  }
  if (unit->mind.plan.review_at <= now && !keys)
    ms_plan_review(fight, unit);
  unit->mind.facts =
      find_facts(unit, now) | (ms_plan_is_wary(unit, now) && !keys ? ms_plan_facts(unit, now) : 0);
  if (keys)
    obey_keys(fight, unit, keys);
  else if ((unit->mind.facts & unit->mind.exits->cares) != unit->mind.settled)
    follow_transitions(fight, unit);
}

static inline void go_on(MsRealtime *fight, MsActor *unit, bool was_walking, int now) {
  bool is_wary = ms_plan_is_wary(unit, now);
  ms_state_actions[unit->mind.state].update(fight, unit);
  /* It has stopped short of where its plan led. */
  if (is_wary && was_walking && !unit->body.walking)
    ms_plan_review_at(unit, now + 1);
}

G_GNUC_NO_INLINE static void decide_and_go_on(MsRealtime *fight, MsActor *unit) {
  int now = fight->state.now;
  bool was_walking = unit->body.walking;
  unit->wake = unit->alarm = MS_NEVER;
  decide(fight, unit, now);
  if (unit->core.dead)
    return;
  go_on(fight, unit, was_walking, now);
  set_alarms(fight, unit, now);
}

inline void ms_machine_act(MsRealtime *fight, MsActor *unit) {
  int now = fight->state.now;
  if (unit->alarm <= now) {
    decide_and_go_on(fight, unit);
    return;
  }
  unit->wake = unit->alarm;
  go_on(fight, unit, unit->body.walking, now);
}
