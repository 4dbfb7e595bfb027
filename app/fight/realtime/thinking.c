#include "fight/realtime/thinking-private.h"

#include "fight/combat/choice.h"

/* What one thought has come to so far. */
typedef struct {
  bool can_cast;
  int again; /* when it must think again at the latest */
  MsSides minded;
  bool minds_time;
  bool may_walk_to_ally;
} Thought;

/* A condition, which may be NULL, sees its unit and the units of `sides`. */
static void mind_condition(Thought *thought, const MsRule *rule, MsSides sides) {
  if (!rule)
    return;
  thought->minded |= sides;
  thought->minds_time |= (rule->follows & ~MS_FOLLOWS_EVENTS) != 0;
}

/* A condition that draws does so afresh each second, and after each cast. */
static MsLuck luck_of_second(const MsRealtime *fight, MsLuck luck) {
  return ms_luck(luck, MS_LUCK_TICK, fight->state.now / MS_TICKS_PER_SECOND);
}

MsLuck ms_actor_choice_luck(const MsRealtime *fight, const MsActor *unit) {
  MsLuck luck = ms_luck(unit->core.luck, MS_LUCK_CHOICE, unit->core.n_casts);
  return unit->core.stats->draws_conditions ? luck_of_second(fight, luck) : luck;
}

static bool is_in_range_of(const MsActor *unit, const MsPattern *pattern) {
  return unit->mind.gap <= ms_ring(pattern->range) && pattern->weight > 0;
}

bool ms_actor_pattern_fits(MsRealtime *fight, MsActor *unit, const MsPattern *pattern) {
  if (!is_in_range_of(unit, pattern) || !pattern->when)
    return is_in_range_of(unit, pattern);
  MsActor *target = ms_actor_focus(fight, unit, ms_actor_at(unit, fight->state.now));
  MsLuck luck = ms_luck(unit->core.luck, MS_LUCK_CHOICE, unit->mind.n_patterns);
  return target && ms_rule_holds(&fight->core, pattern->when,
                                 &(MsRuleContext){&unit->core, &target->core,
                                                  .luck = luck_of_second(fight, luck)});
}

static void think_of_pattern(MsRealtime *fight, MsActor *unit, const MsPattern *pattern,
                             Thought *thought) {
  int ready = ms_timer_tick(ms_actor_timers(fight, unit)[pattern->def.index]);
  if (!is_in_range_of(unit, pattern))
    return;
  if (ready > fight->state.now) {
    thought->again = MIN(thought->again, ready);
    return;
  }
  thought->can_cast |= ms_actor_pattern_fits(fight, unit, pattern);
  mind_condition(thought, pattern->when, MS_BOTH_SIDES);
}

/* A ring tells when the nearest enemy comes within reach, but not when any other unit does. */
static bool minds_distances(const MsRealtime *fight, const MsSkill *skill) {
  const MsSnapshot *snapshot = fight->core.snapshot;
  bool any_unit = skill->target == MS_TARGET_ENEMY ? skill->when && skill->when->sees_target
                                                   : skill->target != MS_TARGET_SELF;
  return any_unit && ms_ring(skill->reach) < ms_square(ms_subtract(snapshot->high, snapshot->low));
}

/* Whether the skill is ready, but its `when` holds for nobody, so that walking changes nothing. In
 * a horde, one healer finds that for all the others. */
static bool is_needless(MsRealtime *fight, MsUnit *unit, const MsSkill *skill) {
  enum { HORDE = 32 };
  MsFight *core = &fight->core;
  const MsRule *when = skill->when;
  if (!when || when->follows & MS_FOLLOWS_LUCK || skill->target == MS_TARGET_SELF ||
      ms_skill_check(core, unit, skill) != MS_SKILL_USABLE)
    return false;
  if (when->sees_self || core->sides[ms_skill_side(unit, skill)].n_living <= HORDE)
    return !ms_skill_suits_anyone(core, unit, skill);
  MsNeedlessSkill *known = &fight->state.needless[skill->def.index % MS_N_NEEDLESS_SKILLS];
  if (known->skill == skill && known->side == unit->side && known->tick == fight->state.now)
    return true;
  if (ms_skill_suits_anyone(core, unit, skill))
    return false;
  *known = (MsNeedlessSkill){skill, unit->side, fight->state.now};
  return true;
}

static void think_of_skill(MsRealtime *fight, MsActor *unit, const MsSkill *skill, MsLuck luck,
                           Thought *thought) {
  MsSides own = 1U << unit->core.side,
          seen = skill->target == MS_TARGET_ENEMY ? MS_BOTH_SIDES : own;
  if (is_needless(fight, &unit->core, skill)) {
    mind_condition(thought, skill->when, seen);
    return;
  }
  MsSkillReason reason = ms_skill_check_targets(&fight->core, &unit->core, skill, luck);
  thought->can_cast |= reason == MS_SKILL_USABLE;
  if (reason == MS_SKILL_COOLING) {
    thought->again =
        MIN(thought->again, ms_timer_tick(ms_unit_timer(&fight->core, &unit->core, skill)->ready));
  } else if (reason == MS_SKILL_TOO_DEAR) {
    thought->minded |= own;
  } else if (reason != MS_SKILL_USED_UP) {
    mind_condition(thought, skill->when, seen);
    thought->minded |= skill->target != MS_TARGET_ENEMY ? own : 0;
    bool afar = minds_distances(fight, skill);
    thought->minds_time |= afar;
    thought->may_walk_to_ally |=
        afar && reason != MS_SKILL_USABLE && skill->target != MS_TARGET_ENEMY;
  }
}

static void conclude(MsRealtime *fight, MsActor *unit, Thought thought) {
  MsActorMind *mind = &unit->mind;
  if (thought.minds_time)
    thought.again = MIN(thought.again, ms_next_steer(fight->state.now));
  mind->think_at = MIN(mind->think_at, thought.again);
  mind->minded |= thought.minded;
  fight->state.minded[unit->core.side] |= thought.minded;
}

/* Returns whether it may have to walk to an ally. */
static bool think_of_casts(MsRealtime *fight, MsActor *unit) {
  const MsStats *stats = unit->core.stats;
  Thought thought = {.again = MS_NEVER};
  if (!ms_unit_is_blocked(&unit->core, MS_BLOCK_CAST) && !ms_actor_is_rooted(unit)) {
    MsLuck luck = stats->draws_conditions ? ms_actor_choice_luck(fight, unit) : 0;
    for (guint i = 0; i < stats->skills.length; i++)
      think_of_skill(fight, unit, MS_DEF_AT(MsSkill, stats->skills, i), luck, &thought);
    for (guint i = 0; i < stats->patterns.length && !unit->mind.pattern; i++)
      think_of_pattern(fight, unit, MS_DEF_AT(MsPattern, stats->patterns, i), &thought);
  }
  unit->mind.skill_at = thought.can_cast ? MAX(fight->state.now, unit->mind.cast_after) : MS_NEVER;
  conclude(fight, unit, thought);
  return thought.may_walk_to_ally;
}

void ms_actor_think_of_casts(MsRealtime *fight, MsActor *unit) {
  think_of_casts(fight, unit);
}

/* The first ready skill for allies that has a target, but none within reach. */
static MsFocus find_ally_to_reach(MsRealtime *fight, MsActor *unit) {
  MsFight *core = &fight->core;
  MsDefList skills = unit->core.stats->skills;
  for (guint i = 0; i < skills.length && unit->body.speed > 0; i++) {
    const MsSkill *skill = MS_DEF_AT(MsSkill, skills, i);
    if (skill->target == MS_TARGET_ENEMY || !minds_distances(fight, skill) ||
        !ms_actor_can_enter(unit, MS_STATE_CAST) ||
        ms_skill_check(core, &unit->core, skill) != MS_SKILL_USABLE)
      continue;
    MsLuck luck = ms_actor_choice_luck(fight, unit);
    if (ms_rank_targets(core, &unit->core, skill, 1, INFINITY, luck) > 0 &&
        ms_skill_check_targets(core, &unit->core, skill, luck) != MS_SKILL_USABLE)
      return (MsFocus){MS_FOCUS_ALLY, ms_fight_target(core, 0)->id, skill->reach};
  }
  return (MsFocus){MS_FOCUS_NONE};
}

/* One that cannot walk makes do with those in its range. */
static MsFocus find_preferred_enemy(MsRealtime *fight, MsActor *unit) {
  MsFight *core = &fight->core;
  const MsStats *stats = unit->core.stats;
  bool has_choice = core->sides[ms_other_side(unit->core.side)].n_living > 1;
  bool prefers = ms_has_preference(core, &unit->core, NULL);
  /* A taunt is a status or an aura, which may be on either side. */
  if (!prefers && !(core->snapshot->triggers & MS_TAUNTS))
    return (MsFocus){MS_FOCUS_NONE};
  conclude(
      fight, unit,
      (Thought){.again = MS_NEVER, .minded = MS_BOTH_SIDES, .minds_time = prefers && has_choice});
  MsLuck luck = ms_luck(unit->core.luck, MS_LUCK_TARGET, unit->core.n_swings);
  double reach = unit->body.speed > 0 ? stats->sight : stats->range;
  if (prefers && has_choice && ms_rank_targets(core, &unit->core, NULL, 1, reach, luck) > 0)
    return (MsFocus){MS_FOCUS_ENEMY, ms_fight_target(core, 0)->id};
  return (MsFocus){MS_FOCUS_NONE};
}

void ms_actor_think(MsRealtime *fight, MsActor *unit) {
  MsActorMind *mind = &unit->mind;
  mind->think_at = MS_NEVER;
  mind->minded = 0;
  mind->focus = find_preferred_enemy(fight, unit);
  if (think_of_casts(fight, unit)) {
    MsFocus ally = find_ally_to_reach(fight, unit);
    mind->focus = ally.kind == MS_FOCUS_ALLY ? ally : mind->focus;
  }
  mind->nearness = ms_actor_find_nearness(fight, unit);
}

void ms_thinking_note_events(MsRealtime *fight) {
  int next = fight->state.played;
  for (MsSide side = 0; side < MS_N_SIDES; side++) {
    if (!(fight->state.minded[side] & fight->core.state.changed))
      continue;
    MS_FOR_ACTORS (unit, fight, side) {
      if (unit->mind.minded & fight->core.state.changed && !unit->core.dead) {
        ms_actor_think_at(fight, unit, next);
        fight->state.next = next;
        if (side == MS_SIDE_MONSTERS)
          ms_monsters_stir(fight);
      }
    }
  }
}
