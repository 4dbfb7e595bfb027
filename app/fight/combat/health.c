#include "fight/combat/health.h"

#include "fight/combat/effects.h"
#include "fight/combat/modifiers.h"
#include "fight/combat/statuses.h"

/* Ten hits of 0.1 leave this share of 1, though on paper they leave nothing. */
#define ROUNDING_ERROR 1e-12

static inline void set_hp(MsFight *fight, MsUnit *unit, double hp) {
  double before = unit->hp;
  unit->hp = hp;
  fight->state.changed |= 1U << unit->side;
  if (G_UNLIKELY(MIN(before, hp) < unit->alert_hp))
    fight->clock->on.alerted(fight, unit, hp - before);
}

inline double ms_unit_lose_hp(MsFight *fight, MsUnit *unit, double damage, const MsCause *cause) {
  double slack = fight->fractions ? MIN(unit->stats->hp * ROUNDING_ERROR, damage / 2) : 0;
  double lost = damage + slack >= unit->hp ? unit->hp : damage;
  const MsDef *source = cause->what ? cause->what : &cause->unit->stats->def;
  fight->losses[source->kind][unit->side][source->index] += lost;
  if (unit->side == MS_SIDE_MONSTERS && ms_fight_is_member(fight, cause->unit->id))
    ms_fight_figure(fight, MS_FIGURE_MEMBER_DAMAGE)[cause->unit->id] += lost;
  fight->state.tallies[unit->side].n_harms += lost > 0;
  set_hp(fight, unit, unit->hp - lost);
  return lost;
}

/* Keeps the counts of the living, the kills and the experience, as a unit dies or comes back. */
static void set_dead(MsFight *fight, MsUnit *unit, bool dead) {
  int step = dead ? -1 : 1;
  unit->dead = dead;
  fight->state.changed = MS_BOTH_SIDES;
  fight->sides[unit->side].n_living += step;
  fight->state.n_members_living += ms_fight_is_member(fight, unit->id) ? step : 0;
  if (unit->side != MS_SIDE_MONSTERS)
    return;
  fight->state.outcome.experience -= step * unit->base->exp;
  fight->state.outcome.n_kills -= step;
  ms_fight_figure(fight, MS_FIGURE_UNREWARDED_KILLS)[unit->dropper] -= step;
}

static void revive(MsFight *fight, MsUnit *unit) {
  set_dead(fight, unit, false);
  unit->triggers = unit->base->triggers;
  fight->clock->on.revived(fight, unit);
  ms_unit_start_timers(fight, unit);
  ms_modifiers_update(fight, unit, unit->triggers);
}

void ms_unit_heal(MsFight *fight, MsUnit *unit, double amount, const MsCause *cause,
                  const MsHitBreakdown *log) {
  double offered = amount;
  MsEventKind kind = unit->dead ? MS_EVENT_REVIVE : MS_EVENT_HEAL;
  if (unit->dead && amount > 0)
    revive(fight, unit);
  amount = MIN(amount, unit->stats->hp - unit->hp);
  if (amount <= 0)
    return;
  set_hp(fight, unit, MIN(unit->hp + amount, unit->stats->hp));
  fight->state.tallies[unit->side].healed += amount;
  if (ms_fight_is_member(fight, cause->unit->id))
    ms_fight_figure(fight, MS_FIGURE_MEMBER_HEALING)[cause->unit->id] += amount;
  if (!fight->listener)
    return;
  MsEvent event = {kind, .amount = amount, .hit = log ? *log : (MsHitBreakdown){.amount = offered}};
  event.hit.ruled = offered;
  ms_fight_tell_change(fight, unit, cause, &event);
}

void ms_unit_change_mana(MsFight *fight, MsUnit *unit, double amount, const MsCause *cause) {
  double before = unit->mana;
  unit->mana = CLAMP(before + amount, 0, unit->stats->mana);
  fight->state.changed |= (guint)(unit->mana != before) << unit->side;
  if (fight->listener && unit->mana != before)
    ms_fight_tell_change(fight, unit, cause,
                         &(MsEvent){MS_EVENT_MANA, .amount = unit->mana - before});
}

static void kill_unit(MsFight *fight, MsUnit *unit) {
  MsTriggers auras = unit->triggers & MS_AURAS;
  fight->clock->on.dying(fight, unit);
  set_dead(fight, unit, true);
  ms_unit_clear_statuses(fight, unit);
  unit->triggers = 0;
  if (fight->listener)
    ms_fight_tell(fight, unit, NULL, &(MsEvent){MS_EVENT_DEATH});
  if (fight->state.n_members_living == 0)
    ms_fight_end(fight, MS_RESULT_LOSS);
  else if (auras)
    ms_modifiers_update(fight, unit, auras);
}

G_GNUC_NO_INLINE void ms_unit_fall(MsFight *fight, MsUnit *unit, const MsCause *cause, MsHit *hit,
                                   MsLuck luck) {
  if (unit->dead || unit->dying)
    return;
  MsUnit *killer = cause->unit;
  const MsSkill *skill =
      cause->what && cause->what->kind == MS_DEF_SKILL ? (const MsSkill *)cause->what : NULL;
  if (ms_unit_has(unit, MS_ON_DEATH)) {
    unit->dying = true;
    ms_effects_of_unit(fight, &(MsOccasion){MS_ON_DEATH, unit, killer, skill, hit, luck});
    unit->dying = false;
    if (unit->hp > 0)
      return;
  }
  kill_unit(fight, unit);
  if (killer != unit)
    ms_effects_of_both(fight, &(MsOccasion){MS_ON_KILL, killer, unit, skill, hit, luck});
}

void ms_unit_die(MsFight *fight, MsUnit *unit) {
  set_hp(fight, unit, 0);
  ms_unit_fall(fight, unit, &(MsCause){unit}, NULL, unit->luck);
}

void ms_unit_start_dead(MsFight *fight, MsUnit *unit) {
  unit->hp = 0;
  unit->triggers = 0;
  fight->clock->on.dying(fight, unit);
  set_dead(fight, unit, true);
}
