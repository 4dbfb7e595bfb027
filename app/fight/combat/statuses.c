#include "fight/combat/statuses.h"

#include "base/name.h"
#include "fight/combat/effects.h"
#include "fight/combat/modifiers.h"

#include <string.h>

/* In turns, a status counts as on for the whole of the round in which it begins. */
static void count_bearer(MsFight *fight, const MsStatus *status, int step) {
  MsStatusUptime *uptime = &fight->uptimes[status->owner.def.index];
  MsFineTime now = fight->state.elapsed;
  if (uptime->n_bearers == 0)
    uptime->since = MAX(uptime->since, fight->real_time ? now : now - MS_FINE_SECOND);
  uptime->n_bearers += step;
  if (uptime->n_bearers == 0) {
    uptime->total += now - uptime->since;
    uptime->since = now;
  }
}

/* After `changed` has begun, ended or got other stacks. */
static void review_statuses(MsFight *fight, MsUnit *unit, const MsStatus *changed) {
  guint blocks = 0;
  unit->held_triggers = 0;
  for (guint i = 0; i < unit->n_statuses; i++) {
    const MsStatus *status = ms_unit_statuses(fight, unit)[i].status;
    unit->held_triggers |= status->owner.triggers;
    blocks |= status->blocks;
  }
  unit->triggers = unit->base->triggers | unit->held_triggers;
  fight->state.changed |= 1U << unit->side;
  if (blocks != unit->blocks) {
    unit->blocks = blocks;
    fight->clock->on.modified(fight, unit, unit->stats);
  }
  if (changed->owner.triggers & MS_MODIFIERS)
    ms_modifiers_update(fight, unit, changed->owner.triggers);
}

static void note_due(MsFight *fight, MsUnit *unit, MsFineTime due) {
  unit->due = MIN(unit->due, due);
  fight->state.due[unit->side] = MIN(fight->state.due[unit->side], due);
}

static bool is_group_taken(const MsFight *fight, const MsUnit *unit, const MsStatus *status) {
  for (guint i = 0; status->group.kind == MS_VALUE_TEXT && i < unit->n_statuses; i++) {
    MsValue group = ms_unit_statuses(fight, unit)[i].status->group;
    if (group.kind == MS_VALUE_TEXT && ms_name_equal(group.text, status->group.text))
      return true;
  }
  return false;
}

static MsFineTime find_duration(MsFight *fight, MsUnit *unit, const MsStatus *status,
                                MsUnit *source, MsLuck luck) {
  if (!status->duration)
    return MS_FINE_NEVER;
  MsRuleContext context = {unit, source, .luck = luck, .source = source,
                           .owner = &status->owner.def};
  return ms_fine_time(ms_rule_run(fight, status->duration, &context, 0));
}

static void set_time_left(MsFight *fight, MsUnit *unit, MsHeldStatus *held, MsFineTime duration) {
  MsFineTime now = ms_fight_timers_now(fight), left = MAX(held->ends - now, 0);
  if (held->status->again == MS_AGAIN_EXTEND)
    duration += left;
  else if (held->status->again == MS_AGAIN_LONGEST)
    duration = MAX(duration, left);
  held->ends = MIN(now + duration, MS_FINE_NEVER);
  held->renewed = fight->state.turn;
  note_due(fight, unit, MIN(held->ends, held->next_tick));
}

static void tell_stacks(const MsFight *fight, const MsUnit *unit, const MsStatus *status,
                        double stacks, const MsCause *cause) {
  if (fight->listener)
    ms_fight_tell_change(fight, unit, cause,
                         &(MsEvent){MS_EVENT_STATUS, .status = ms_def_identity(&status->owner.def),
                                    .amount = stacks});
}

static void begin_status(MsFight *fight, MsUnit *unit, const MsStatus *status, double stacks,
                         const MsCause *cause, MsLuck luck) {
  MsFineTime now = ms_fight_timers_now(fight);
  MsFineTime duration = find_duration(fight, unit, status, cause->unit, luck);
  MsHeldStatus *held = &ms_unit_statuses(fight, unit)[unit->n_statuses++];
  *held = (MsHeldStatus){status,
                         stacks,
                         now,
                         status->interval > 0 ? now + status->interval : MS_FINE_NEVER,
                         ms_unit_ref(cause->unit),
                         luck,
                         ++fight->state.n_statuses};
  set_time_left(fight, unit, held, duration);
  count_bearer(fight, status, 1);
  tell_stacks(fight, unit, status, stacks, cause);
  review_statuses(fight, unit, status);
  ms_effects_of_owner(fight, &(MsOccasion){MS_ON_START, unit, .luck = luck}, &status->owner, held);
}

void ms_unit_apply_status(MsFight *fight, MsUnit *unit, const MsStatus *status, double stacks,
                          const MsCause *cause, MsLuck luck) {
  MsHeldStatus *held = ms_unit_find_status(fight, unit, status->owner.def.index);
  stacks += held ? held->stacks : 0;
  stacks = stacks == 0 ? 0 : CLAMP(stacks, status->min_stacks, status->max_stacks);
  if (!held) {
    if (stacks != 0 && !is_group_taken(fight, unit, status))
      begin_status(fight, unit, status, stacks, cause, luck);
  } else if (status->again != MS_AGAIN_IGNORE && stacks == 0) {
    ms_unit_end_status(fight, unit, held, cause);
  } else if (status->again != MS_AGAIN_IGNORE) {
    held->source = ms_unit_ref(cause->unit);
    set_time_left(fight, unit, held, find_duration(fight, unit, status, cause->unit, luck));
    tell_stacks(fight, unit, status, stacks, cause);
    fight->state.changed |= 1U << unit->side;
    ms_unit_set_stacks(fight, unit, held, stacks);
  }
}

void ms_unit_set_stacks(MsFight *fight, MsUnit *unit, MsHeldStatus *held, double stacks) {
  if (stacks == 0) {
    ms_unit_end_status(fight, unit, held, NULL);
  } else if (stacks != held->stacks) {
    held->stacks = stacks;
    review_statuses(fight, unit, held->status);
  }
}

void ms_unit_end_status(MsFight *fight, MsUnit *unit, MsHeldStatus *held, const MsCause *cause) {
  MsHeldStatus ended = *held;
  const MsEffectOwner *owner = &ended.status->owner;
  const MsHeldStatus *end = ms_unit_statuses(fight, unit) + --unit->n_statuses;
  memmove(held, held + 1, (end - held) * sizeof *held);
  count_bearer(fight, ended.status, -1);
  if (fight->listener)
    ms_fight_tell_change(fight, unit, cause ? cause : &(MsCause){unit},
                         &(MsEvent){MS_EVENT_STATUS_END, .status = ms_def_identity(&owner->def)});
  review_statuses(fight, unit, ended.status);
  ms_effects_of_owner(fight, &(MsOccasion){MS_ON_END, unit, .luck = ended.luck}, owner, &ended);
}

void ms_unit_clear_statuses(MsFight *fight, MsUnit *unit) {
  for (guint i = 0; i < unit->n_statuses; i++)
    count_bearer(fight, ms_unit_statuses(fight, unit)[i].status, -1);
  unit->n_statuses = unit->held_triggers = unit->blocks = 0;
  unit->due = MS_FINE_NEVER;
}

static bool keeps_time(const MsPassive *passive) {
  return passive->owner.triggers >> MS_ON_TICK & 1 && passive->interval > 0;
}

void ms_unit_start_timers(MsFight *fight, MsUnit *unit) {
  unit->born = unit->timed = fight->state.elapsed;
  unit->due = MS_FINE_NEVER;
  for (guint i = 0; ms_unit_has(unit, MS_ON_TICK) && i < unit->base->passives.length; i++) {
    const MsPassive *passive = MS_DEF_AT(MsPassive, unit->base->passives, i);
    if (keeps_time(passive))
      note_due(fight, unit, unit->born + passive->interval);
  }
}

static void tick_passive(MsFight *fight, MsUnit *unit, const MsPassive *passive, guint64 count) {
  MsOccasion occasion = {MS_ON_TICK, unit, .luck = ms_luck(unit->luck, MS_LUCK_TICK, count)};
  ms_effects_of_owner(fight, &occasion, &passive->owner, NULL);
}

/* Returns the status again, or NULL if its tick has ended it. */
static MsHeldStatus *tick_status(MsFight *fight, MsUnit *unit, MsHeldStatus *held) {
  held->ticks++;
  const MsEffectOwner *owner = &held->status->owner;
  if (!(owner->triggers >> MS_ON_TICK & 1))
    return held;
  guint32 serial = held->serial;
  MsOccasion occasion = {MS_ON_TICK, unit, .luck = ms_luck(held->luck, MS_LUCK_TICK, held->ticks)};
  ms_effects_of_owner(fight, &occasion, owner, held);
  held = ms_unit_find_status(fight, unit, owner->def.index);
  return held && held->serial == serial && ms_fight_is_on(fight) ? held : NULL;
}

static void time_passives(MsFight *fight, MsUnit *unit, MsFineTime until) {
  MsFineTime born = unit->born, before = unit->timed - born;
  unit->timed = until;
  for (guint i = 0; i < unit->base->passives.length; i++) {
    const MsPassive *passive = MS_DEF_AT(MsPassive, unit->base->passives, i);
    if (!keeps_time(passive))
      continue;
    gint64 count = before / passive->interval + 1;
    for (; born + count * passive->interval <= until; count++)
      tick_passive(fight, unit, passive, count);
    if (!unit->dead)
      note_due(fight, unit, born + count * passive->interval);
  }
}

static void time_statuses(MsFight *fight, MsUnit *unit, MsFineTime until) {
  MsStatusWalk walk = ms_status_walk(fight);
  for (MsHeldStatus *held; (held = ms_status_walk_next(&walk, fight, unit));) {
    while (held && held->next_tick <= MIN(until, held->ends)) {
      held->next_tick += held->status->interval;
      held = tick_status(fight, unit, held);
    }
    if (held && held->ends <= until)
      ms_unit_end_status(fight, unit, held, NULL);
    else if (held)
      note_due(fight, unit, MIN(held->ends, held->next_tick));
  }
}

G_GNUC_NO_INLINE void ms_statuses_pass_time(MsFight *fight, MsSide side, MsFineTime until) {
  fight->state.due[side] = MS_FINE_NEVER;
  MS_FOR_UNITS (MsUnit, unit, fight, side) {
    if (unit->due > until) {
      note_due(fight, unit, unit->due);
      continue;
    }
    unit->due = MS_FINE_NEVER;
    if (unit->base->triggers >> MS_ON_TICK & 1)
      time_passives(fight, unit, until);
    time_statuses(fight, unit, until);
  }
}

void ms_unit_count_statuses(MsFight *fight, MsUnit *unit, MsStatusMoment moment) {
  MsStatusWalk walk = ms_status_walk(fight);
  if (moment == MS_AT_TURN_END && unit->base->triggers >> MS_ON_TICK & 1) {
    unit->timed++;
    for (guint i = 0; i < unit->base->passives.length; i++)
      tick_passive(fight, unit, MS_DEF_AT(MsPassive, unit->base->passives, i), unit->timed);
  }
  for (MsHeldStatus *held; (held = ms_status_walk_next(&walk, fight, unit));) {
    const MsStatus *status = held->status;
    bool is_new = moment == MS_AT_TURN_END && held->renewed == fight->state.turn;
    if (status->counts == moment && !is_new) {
      held = tick_status(fight, unit, held);
      if (held && held->ends < MS_FINE_NEVER)
        held->ends -= MS_FINE_SECOND;
    }
    if (held && held->ends <= 0 && status->expires == (int)moment)
      ms_unit_end_status(fight, unit, held, NULL);
  }
}
