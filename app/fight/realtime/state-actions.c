#include "fight/realtime/state-actions-private.h"

#include "fight/realtime/attack-private.h"
#include "fight/realtime/casting-private.h"
#include "fight/realtime/movement-private.h"
#include "fight/realtime/plan-private.h"
#include "fight/realtime/retreat-private.h"
#include "fight/realtime/side-view-movement-private.h"
#include "fight/realtime/thinking-private.h"

/* The state has acted, and is done from the next tick unless it already is. */
static void finish(const MsRealtime *fight, MsActor *unit) {
  unit->mind.done_at = MIN(unit->mind.done_at, fight->state.now + 1);
}

static void update_idle(MsRealtime *fight, MsActor *unit) {
  finish(fight, unit);
}

static bool can_walk(const MsActor *unit) {
  return unit->body.speed > 0 && !ms_actor_is_rooted(unit);
}

static void follow_keys(MsRealtime *fight, MsActor *unit, const MsControls *controls) {
  MsPoint move = {controls->move.x, fight->core.snapshot->arena.side_view ? 0 : controls->move.y};
  if (ms_square(move) == 0) {
    ms_body_halt(fight, unit);
    return;
  }
  MsPoint at = ms_actor_at(unit, fight->state.now);
  MsPoint goal = ms_along(at, ms_direction((MsPoint){0, 0}, move), 2 * unit->body.speed);
  ms_body_walk(fight, unit, ms_arena_clamp(fight->core.snapshot, goal));
}

/* A unit that a wall stops, or that is at its goal, tries again in the next tick. */
static void advance(MsRealtime *fight, MsActor *unit, MsWish wish) {
  ms_plan_walk(fight, unit, &wish);
  if (!unit->body.walking && fight->state.now >= unit->mind.plan.holds_until)
    ms_actor_wake(unit, fight->state.now + 1);
}

/* Two units that run at each other fast enough to cross their range within a tick would trade
 * places for ever, so a player stands, and lets such a monster come to it. */
static bool would_pass_by(const MsActor *unit, const MsActor *target, int now) {
  double closing = unit->body.speed + target->body.speed, reach = closing * MS_STEER_TICKS;
  if (unit->core.side != MS_SIDE_PLAYERS || target->core.side == MS_SIDE_PLAYERS ||
      closing <= 2 * unit->core.stats->range || target->body.speed <= unit->core.stats->range ||
      target->mind.state != MS_STATE_MOVE)
    return false;
  double gap = ms_square(ms_subtract(ms_actor_at(target, now), ms_actor_at(unit, now)));
  return gap > target->core.stats->range_ring &&
         gap <= MIN(target->core.stats->sight_ring, reach * reach);
}

static void chase(MsRealtime *fight, MsActor *unit) {
  int now = fight->state.now;
  const MsActor *target = ms_actor_focus(fight, unit, ms_actor_at(unit, now));
  if (!target) {
    ms_actor_wake(unit, now + 1);
    return;
  }
  MsPoint there = ms_actor_at(would_pass_by(unit, target, now) ? unit : target, now);
  bool keeps_on =
      unit->body.walking && now % MS_STEER_TICKS != 0 && now > unit->mind.plan.holds_until;
  advance(fight, unit, ms_actor_wish(unit, keeps_on ? unit->body.goal : there));
  /* A monster on course for the only living player, who stands, is woken when that one moves. Among
   * several, another may become the nearest. */
  if (unit->core.side == MS_SIDE_PLAYERS || target->core.side == MS_SIDE_MONSTERS ||
      target->body.leg.end < MS_NEVER || !ms_same_point(there, unit->body.goal) ||
      fight->core.sides[MS_SIDE_PLAYERS].n_living > 1)
    ms_actor_resume(unit, ms_next_steer(now));
}

static void update_move(MsRealtime *fight, MsActor *unit) {
  const MsControls *controls = ms_actor_controls(fight, unit);
  guint nearness = unit->mind.facts & (MS_HOLDS(SEES_ENEMY) | MS_HOLDS(IN_RANGE));
  if (controls) {
    follow_keys(fight, unit, controls);
  } else if (nearness == MS_HOLDS(SEES_ENEMY) && can_walk(unit)) {
    chase(fight, unit);
  } else {
    ms_body_halt(fight, unit);
    finish(fight, unit);
  }
}

/* Makes the attacks that are due in this tick. */
static void swing(MsRealtime *fight, MsActor *unit) {
  MsActorMind *mind = &unit->mind;
  int now = fight->state.now;
  ms_plan_note_attack(unit, now);
  mind->next_attack = ms_timer_start(mind->next_attack, now);
  do {
    mind->next_attack += unit->core.stats->cooldown;
    mind->attack_at = ms_timer_tick(mind->next_attack);
    ms_basic_attack(fight, unit);
  } while (mind->attack_at <= now && !unit->core.dead && ms_actor_may_attack(unit) &&
           ms_fight_is_on(&fight->core));
}

static void update_attack(MsRealtime *fight, MsActor *unit) {
  if (!(unit->mind.facts & MS_HOLDS(IN_RANGE))) {
    finish(fight, unit);
    return;
  }
  if (ms_actor_attack_is_ready(unit, fight->state.now)) {
    finish(fight, unit);
    swing(fight, unit);
  }
  if (ms_actor_may_attack(unit))
    ms_actor_resume(unit, unit->mind.attack_at);
}

/* A cast takes no time unless it roots the caster, so it begins on entering the state. */
static void enter_cast(MsRealtime *fight, MsActor *unit) {
  if (unit->mind.skill_at <= fight->state.now)
    ms_casting_begin(fight, unit);
  unit->mind.done_at = ms_actor_is_rooted(unit) ? MS_NEVER : fight->state.now;
}

static void update_cast(MsRealtime *fight, MsActor *unit) {
  enter_cast(fight, unit);
  ms_actor_wake(unit, unit->mind.skill_at);
}

/* Returns whether it is walking. */
static bool walk_out_of_danger(MsRealtime *fight, MsActor *unit) {
  bool walks = unit->mind.facts & MS_HOLDS(DANGER) && can_walk(unit);
  if (walks)
    ms_body_walk(fight, unit, unit->mind.plan.course.to);
  else
    ms_body_halt(fight, unit);
  return walks;
}

static void update_dodge(MsRealtime *fight, MsActor *unit) {
  if (!walk_out_of_danger(fight, unit))
    finish(fight, unit);
}

/* Whether it retreats only to pass the time until its next attack, and means to stay in range. */
static bool is_kiting(const MsActor *unit, int now) {
  guint minded = MS_HOLDS(ATTACK_READY) | MS_HOLDS(IN_RANGE);
  return (unit->mind.exits->cares & minded) == minded && now < unit->mind.attack_at &&
         unit->core.hp >= unit->core.stats->low_hp;
}

static void enter_retreat(MsRealtime *fight, MsActor *unit) {
  int now = fight->state.now;
  unit->mind.done_at = is_kiting(unit, now) ? unit->mind.attack_at : now + MS_STEER_TICKS / 2;
  fight->state.direction_matters = true;
}

static void steer_retreat(MsRealtime *fight, MsActor *unit, int now) {
  MsPoint at = ms_actor_at(unit, now);
  double room = is_kiting(unit, now) ? ms_retreat_room_wanted(fight, unit, at) : INFINITY;
  unit->mind.steer_at = ms_next_steer(now);
  if (room > 0)
    ms_plan_walk(fight, unit, &(MsWish){ms_retreat_steer(fight, unit, at, room)});
  else
    ms_body_halt(fight, unit);
}

static void update_retreat(MsRealtime *fight, MsActor *unit) {
  int now = fight->state.now;
  if (!(unit->mind.facts & MS_HOLDS(SEES_ENEMY)) || !can_walk(unit)) {
    ms_body_halt(fight, unit);
    return;
  }
  if (now >= unit->mind.steer_at || now == unit->mind.plan.holds_until)
    steer_retreat(fight, unit, now);
  else if (unit->body.walking)
    ms_plan_walk(fight, unit, &(MsWish){unit->body.goal});
  if (unit->mind.plan.holds_until > now)
    ms_actor_wake(unit, unit->mind.plan.holds_until);
  ms_actor_resume(unit, unit->mind.steer_at);
}

/* Begins the safe time of a jump or parry, on entering the state or when a further hazard calls for
 * another. */
static bool begin_safe_time(MsRealtime *fight, MsActor *unit, int window, guint call) {
  int now = fight->state.now;
  bool wanted = unit->mind.done_at == MS_NEVER || unit->mind.facts & call;
  if (!wanted || window == 0 || now < unit->mind.action_at) {
    finish(fight, unit);
    return false;
  }
  unit->mind.done_at = now + window;
  unit->mind.action_at = unit->mind.done_at + unit->core.stats->action_delay;
  /* The fact that called for it no longer holds. */
  ms_actor_wake(unit, now + 1);
  return true;
}

static void update_jump(MsRealtime *fight, MsActor *unit) {
  const MsControls *controls = ms_actor_controls(fight, unit);
  if (unit->mind.done_at <= fight->state.now || unit->mind.done_at == MS_NEVER) {
    bool leaps = begin_safe_time(fight, unit, ms_actor_jump(unit), MS_HOLDS(CAN_JUMP));
    if (leaps && fight->core.snapshot->arena.side_view)
      ms_side_leap(fight, unit, unit->core.stats->jump);
  }
  if (controls)
    follow_keys(fight, unit, controls);
  else
    walk_out_of_danger(fight, unit);
}

static void update_parry(MsRealtime *fight, MsActor *unit) {
  if (unit->mind.done_at <= fight->state.now || unit->mind.done_at == MS_NEVER)
    begin_safe_time(fight, unit, ms_actor_parry(unit), MS_HOLDS(CAN_PARRY));
}

/* Two that climbed one wall toward each other would trade sides for ever, so the later waits. */
static bool must_give_way(const MsRealtime *fight, const MsActor *unit) {
  MsPoint at = ms_actor_at(unit, fight->state.now);
  const MsActor *enemy = ms_nearest_enemy(fight, unit->core.side, at);
  return enemy && enemy->body.climbing && enemy->body.wall == unit->body.wall &&
         enemy->body.speed > 0 &&
         (enemy->body.goal.x < unit->body.wall->x) == (at.x < unit->body.wall->x) &&
         !ms_actor_controls(fight, unit);
}

static void enter_climb(MsRealtime *fight, MsActor *unit) {
  if (!unit->body.wall || must_give_way(fight, unit))
    return;
  MsPoint at = ms_actor_at(unit, fight->state.now);
  unit->body.goal.x = 2 * unit->body.wall->x - at.x;
  unit->body.climbing = true;
  ms_body_plan(fight, unit);
}

static void update_climb(MsRealtime *fight, MsActor *unit) {
  if (unit->body.climbing)
    return;
  if (unit->body.wall && unit->mind.done_at == MS_NEVER && must_give_way(fight, unit))
    ms_actor_wake(unit, fight->state.now + 1);
  else
    finish(fight, unit);
}

static void exit_climb(MsRealtime *fight, MsActor *unit) {
  unit->body.climbing = false;
  ms_body_plan(fight, unit);
}

static void enter_die(MsRealtime *fight, MsActor *unit) {
  unit->mind.pattern = NULL;
  unit->mind.pattern_at = MS_NEVER;
}

const MsStateActions ms_state_actions[MS_N_STATES] = {
    [MS_STATE_IDLE] = {NULL, update_idle, NULL},
    [MS_STATE_MOVE] = {NULL, update_move, ms_body_halt},
    [MS_STATE_ATTACK] = {NULL, update_attack, NULL},
    [MS_STATE_CAST] = {enter_cast, update_cast, NULL},
    [MS_STATE_DODGE] = {NULL, update_dodge, ms_body_halt},
    [MS_STATE_RETREAT] = {enter_retreat, update_retreat, ms_body_halt},
    [MS_STATE_JUMP] = {NULL, update_jump, ms_body_halt},
    [MS_STATE_PARRY] = {NULL, update_parry, NULL},
    [MS_STATE_CLIMB] = {enter_climb, update_climb, exit_climb},
    [MS_STATE_DIE] = {enter_die, NULL, NULL},
};
