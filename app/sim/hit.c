#include "sim/hit.h"

#include "formula/number.h"
#include "sim/machine.h"
#include "sim/passives.h"
#include "sim/rules.h"
#include "sim/senses.h"

static double throw_damage(MsFight *fight, const MsDef *def, MsDamage damage, MsLuck luck) {
  double amount = 0;
  fight->state.diced = true;
  ms_pool_reset(fight->scratch);
  MsValue value = ms_record_roll(def->record, def->values, damage.cell, luck, fight->scratch,
                                 fight->error ? NULL : &fight->error);
  if (value.kind == MS_VALUE_ERROR)
    ms_fight_fail(fight);
  return ms_value_get_number(value, &amount) ? amount : 0;
}

double ms_attack_amount(MsFight *fight, const MsStats *stats, MsLuck luck) {
  double amount = stats->damage.mean;
  if (stats->damage.cell != MS_NO_CELL)
    amount = ms_number_round(throw_damage(fight, &stats->def, stats->damage, luck) *
                             stats->damage_scale);
  if (stats->variance > 0) {
    fight->state.diced = true;
    amount += (double)ms_luck_whole(luck, -stats->variance, stats->variance);
  }
  return amount;
}

double ms_skill_amount(MsFight *fight, const MsSkill *skill, const MsStats *caster, MsLuck luck) {
  double amount = skill->damage.cell == MS_NO_CELL
                      ? skill->damage.mean
                      : throw_damage(fight, &skill->def, skill->damage, luck);
  return skill->scale == 0 ? amount : amount + skill->scale * ms_attack_amount(fight, caster, luck);
}

static void tell(const MsFight *fight, MsEventKind kind, const MsHit *hit, const MsUnit *defender,
                 const MsHitSum *sum, gint64 damage) {
  MsEvent event = {kind,
                   .other = hit->attacker,
                   .other_origin = ms_def_identity(&hit->stats->def),
                   .what = hit->what ? ms_def_identity(hit->what) : NULL,
                   .amount = damage,
                   .hit = *sum};
  event.hit.enrage = ms_number_tidy(hit->enrage * 100) - 100;
  event.hit.element = hit->element ? ms_def_identity(hit->element)->name : NULL;
  event.hit.defense = defender->stats->defense;
  event.hit.custom_rule = fight->snapshot->rules[MS_RULE_DAMAGE].custom;
  ms_fight_tell(fight, defender, &event);
}

static bool lands(MsFight *fight, double chance, MsLuck luck) {
  if (chance >= 100)
    return true;
  fight->state.diced |= chance > 0;
  return ms_luck_fraction(ms_luck(luck, MS_LUCK_CHANCE, 0)) * 100 < chance;
}

static void lose_hp(MsFight *fight, const MsHit *hit, MsUnit *defender, gint64 damage) {
  gint64 lost = MIN(damage, defender->hp);
  defender->hp -= lost;
  if (defender->side != MS_SIDE_PLAYER)
    return;
  bool by_skill = hit->what && hit->what->kind == MS_DEF_SKILL;
  gint64 *total =
      &fight->damage[by_skill ? fight->n_breeds + hit->what->index : hit->stats->def.index];
  *total = MIN(*total + lost, G_MAXINT64 / 2);
  if (defender->stats->flee_hp > 0)
    ms_unit_wake(defender, fight->state.now);
}

void ms_hit_land(MsFight *fight, const MsHit *hit, MsUnit *defender) {
  const MsStats *stats = defender->stats;
  MsCase question = {hit->stats, stats, MAX(hit->amount * hit->enrage, 0), hit->element};
  MsVerdict *verdict = ms_rules_recall(fight, &question);
  double chance = ms_rules_apply(fight, MS_RULE_HIT_CHANCE, &question, verdict, hit->luck);
  bool landed = lands(fight, chance, hit->luck);
  double damage = landed ? ms_rules_apply(fight, MS_RULE_DAMAGE, &question, verdict, hit->luck) : 0;
  if (!ms_fight_is_on(fight))
    return;

  MsHitSum sum, *told = fight->listener ? &sum : NULL;
  if (told)
    sum = (MsHitSum){.chance = chance, .amount = question.amount, .ruled = (gint64)damage};
  if (landed && stats->hooks & MS_HOOK_TAKE)
    damage = ms_passives_take(defender, hit, damage, told);
  lose_hp(fight, hit, defender, (gint64)damage);
  if (told)
    tell(fight, landed ? MS_EVENT_HIT : MS_EVENT_MISS, hit, defender, told, (gint64)damage);
  if (stats->hooks & MS_HOOK_HURT && damage > 0)
    ms_passives_hurt(fight, defender, hit, (gint64)damage);
  if (defender->hp == 0)
    ms_machine_enter(fight, defender, MS_STATE_DIE);
}

typedef struct {
  MsUnit *unit;
  double gap;
} Target;

GArray *ms_targets_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(Target));
}

static void strike(MsFight *fight, const MsUnit *unit, MsUnit *target) {
  /* A plain sum would give two units the same rolls against each other. */
  MsLuck pair = 3 * unit->luck + target->luck;
  MsHit hit = ms_hit_from(unit, ms_luck(pair, MS_LUCK_SWING, unit->n_swings));
  hit.amount = ms_attack_amount(fight, unit->stats, hit.luck);
  if (unit->stats->hooks & MS_HOOK_DEAL)
    hit.enrage = ms_passives_deal(unit);
  ms_hit_land(fight, &hit, target);
}

static bool is_in_range(const MsUnit *unit, const MsUnit *enemy) {
  const MsUnit *monster = unit->side == MS_SIDE_PLAYER ? enemy : unit;
  return monster->gap <= unit->stats->range_ring && enemy->hp > 0;
}

static int compare_targets(gconstpointer a, gconstpointer b) {
  const Target *first = a, *second = b;
  return (first->gap > second->gap) - (first->gap < second->gap);
}

/* Sorting is stable, so the earlier of two equally near enemies is hit. */
static void strike_nearest(MsFight *fight, const MsUnit *unit, MsUnitSpan enemies) {
  int now = fight->state.now;
  MsPoint at = ms_unit_at(unit, now);
  GArray *targets = g_array_set_size(fight->targets, 0);
  for (MsUnit *enemy = enemies.first; enemy < enemies.end; enemy++) {
    Target target = {enemy, ms_square(ms_subtract(ms_unit_at(enemy, now), at))};
    if (is_in_range(unit, enemy))
      g_array_append_val(targets, target);
  }
  g_array_sort(targets, compare_targets);
  for (guint i = 0; i < MIN(targets->len, unit->stats->targets); i++)
    strike(fight, unit, g_array_index(targets, Target, i).unit);
}

void ms_basic_attack(MsFight *fight, MsUnit *unit) {
  MsUnitSpan enemies = ms_enemies(fight, unit->side);
  if (unit->stats->targets >= enemies.end - enemies.first) {
    for (MsUnit *enemy = enemies.first; enemy < enemies.end; enemy++)
      if (is_in_range(unit, enemy))
        strike(fight, unit, enemy);
  } else if (unit->stats->targets == 1) {
    MsUnit *nearest = ms_nearest_enemy(fight, unit->side, ms_unit_at(unit, fight->state.now));
    if (nearest && is_in_range(unit, nearest))
      strike(fight, unit, nearest);
  } else {
    strike_nearest(fight, unit, enemies);
  }
  unit->n_swings++;
}
