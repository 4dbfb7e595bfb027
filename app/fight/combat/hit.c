#include "fight/combat/hit.h"

#include "fight/combat/effects.h"
#include "fight/combat/health.h"
#include "fight/combat/individuals.h"
#include "fight/data/hash.h"

G_GNUC_NO_INLINE static double throw_damage(MsFight *fight, const MsDef *def, MsDamage damage,
                                            MsLuck luck) {
  double amount = 0;
  ms_pool_reset(fight->scratch);
  MsValue value = ms_frozen_row_roll(def->frozen, def->values, damage.cell, &fight->state.dice,
                                     luck, fight->scratch, fight->error ? NULL : &fight->error);
  if (value.kind == MS_VALUE_ERROR)
    ms_fight_fail(fight);
  return ms_value_get_number(value, &amount) ? amount : 0;
}

static inline double attack_amount(MsFight *fight, MsUnit *unit, MsLuck luck) {
  const MsStats *stats = unit->stats;
  double amount = stats->damage.mean, variance = stats->variance;
  if (G_UNLIKELY(fight->estimating))
    return amount;
  if (G_UNLIKELY(stats->damage.cell != MS_NO_CELL))
    amount =
        ms_individual_damage(fight, unit, throw_damage(fight, &stats->def, stats->damage, luck));
  if (variance <= 0)
    return amount;
  double share = ms_draw_fraction(&fight->state.dice, ms_luck(luck, MS_LUCK_VARIANCE, 0), true);
  if (G_UNLIKELY(fight->fractions || variance > MS_LARGEST_WHOLE))
    return amount + ms_fight_round(fight, (2 * share - 1) * variance);
  return amount + (double)(gint64)(share * (2 * variance + 1)) - variance;
}

/* Of a skill that has no rule for it. */
static inline double plain_amount(MsFight *fight, MsUnit *caster, const MsSkill *skill,
                                  MsLuck luck) {
  double amount = skill->damage.cell == MS_NO_CELL || fight->estimating
                      ? skill->damage.mean
                      : throw_damage(fight, &skill->def, skill->damage, luck);
  return skill->scale == 0 ? amount : amount + skill->scale * attack_amount(fight, caster, luck);
}

static inline void begin_hit(const MsFight *fight, MsHit *hit, MsUnit *attacker,
                             const MsSkill *skill, MsUnit *defender, MsLuck luck) {
  hit->sides = (MsRuleContext){attacker, defender, skill, hit, luck};
  hit->element = skill ? skill->element : attacker->stats->element;
  hit->amount = hit->value = hit->dealt = 0;
  hit->first_named = fight->named.length;
  hit->log = NULL;
}

/* A direct hit on an enemy is steady if it cannot miss, and the two units' stats, its skill and its
 * amount settle its damage. That is then remembered under this key. It is 0 for one that surely is
 * not, or that has effects for any of `unwanted`. */
static inline guint64 steady_key(const MsFight *fight, const MsUnit *attacker, const MsSkill *skill,
                                 const MsUnit *defender, double amount, MsTriggers unwanted) {
  /* The dead have none, so these are part of the key. */
  MsTriggers own =
      (attacker->triggers & (1U << MS_ON_BEFORE_HIT | 1U << MS_ON_HIT | MS_VARIES_HITS)) |
      (defender->triggers & (1U << MS_ON_BEFORE_HURT | 1U << MS_ON_HURT | MS_VARIES_HITS));
  if ((own | fight->hit_triggers | (skill ? skill->owner.triggers : 0)) &
          (MS_VARIES_HITS | unwanted) ||
      (skill && attacker->side == defender->side) || fight->listener)
    return 0;
  return ms_memo_next_key(attacker->stats->def.serial * 0xe7037ed1a0b428db +
                              defender->stats->def.serial * 0x8ebc6af09c88c6e3 +
                              (skill ? skill->def.serial * 0x1d8e4e27c47d124f : 0),
                          ms_number_bits(amount) + own) |
         1;
}

static inline const MsMemoStep *find_steady(const MsFight *fight, guint64 key) {
  return key ? ms_memo_find(&fight->memo, key) : NULL;
}

static inline void remember_steady(MsFight *fight, guint64 key, double chance, double damage) {
  if (key && chance >= 100 && ms_fight_is_on(fight))
    ms_memo_store(&fight->memo, &(MsMemoEntry){key, {MS_MEMO_RESULT, .result = MS_NUMBER(damage)}});
}

static inline void end_hit(MsFight *fight, const MsHit *hit) {
  fight->named.length = hit->first_named;
}

static inline double run_hit_rule(MsFight *fight, MsHitRule kind, const MsHit *hit) {
  return ms_rule_run(fight, fight->snapshot->hit_rules[kind], &hit->sides,
                     kind == MS_RULE_HIT_CHANCE ? 100 : hit->amount);
}

/* The attacker's occasion, or the defender's. */
static inline MsOccasion occasion_in(MsHit *hit, MsTrigger trigger) {
  const MsRuleContext *sides = &hit->sides;
  bool defends = trigger == MS_ON_BEFORE_HURT || trigger == MS_ON_HURT;
  return (MsOccasion){trigger,
                      defends ? sides->target : sides->self,
                      defends ? sides->self : sides->target,
                      sides->skill,
                      hit,
                      sides->luck};
}

G_GNUC_NO_INLINE static void fire_in_hit(MsFight *fight, MsHit *hit, MsTrigger trigger,
                                         bool with_skill) {
  MsOccasion occasion = occasion_in(hit, trigger);
  if (with_skill)
    ms_effects_of_both(fight, &occasion);
  else
    ms_effects_of_unit(fight, &occasion);
}

static inline bool attacker_has(const MsHit *hit, MsTrigger trigger) {
  const MsSkill *skill = hit->sides.skill;
  return (hit->sides.self->triggers | (skill ? skill->owner.triggers : 0)) >> trigger & 1;
}

/* Only the hit of a basic attack or of a skill itself is `direct`. */
static inline void adjust_amount(MsFight *fight, MsHit *hit, bool direct) {
  hit->value = hit->amount = ms_max(hit->amount, 0);
  if (G_UNLIKELY(hit->log))
    hit->log->amount = hit->amount;
  if (G_UNLIKELY(attacker_has(hit, MS_ON_BEFORE_HIT)))
    fire_in_hit(fight, hit, MS_ON_BEFORE_HIT, direct);
}

static inline double find_damage(MsFight *fight, MsHit *hit) {
  hit->value = run_hit_rule(fight, MS_RULE_DAMAGE, hit);
  if (G_UNLIKELY(hit->log)) {
    hit->log->ruled = hit->value;
    hit->log->n_before_rule = hit->log->n_steps;
  }
  if (G_UNLIKELY(ms_unit_has(hit->sides.target, MS_ON_BEFORE_HURT)))
    fire_in_hit(fight, hit, MS_ON_BEFORE_HURT, false);
  return hit->value;
}

G_GNUC_NO_INLINE static void tell_hit(const MsFight *fight, MsHit *hit, const MsCause *cause,
                                      MsEventKind kind) {
  MsEvent event = {kind, .amount = kind == MS_EVENT_HIT ? hit->value : 0, .hit = *hit->log};
  event.hit.element = hit->element ? ms_def_identity(hit->element)->name : NULL;
  event.hit.defense = hit->sides.target->stats->defense;
  event.hit.custom_rule = fight->snapshot->custom_damage;
  ms_fight_tell_change(fight, hit->sides.target, cause, &event);
}

static inline double find_chance(MsFight *fight, const MsHit *hit) {
  return hit->sides.self->side == hit->sides.target->side
             ? 100
             : run_hit_rule(fight, MS_RULE_HIT_CHANCE, hit);
}

static inline bool lands(MsFight *fight, MsHit *hit, const MsCause *cause, double chance) {
  if (G_LIKELY(chance >= 100) ||
      ms_draw_chance(&fight->state.dice, ms_luck(hit->sides.luck, MS_LUCK_CHANCE, 0), chance))
    return true;
  if (G_UNLIKELY(hit->log)) {
    hit->log->chance = chance;
    tell_hit(fight, hit, cause, MS_EVENT_MISS);
  }
  return false;
}

G_ALWAYS_INLINE static inline void deal_damage(MsFight *fight, MsHit *hit, const MsCause *cause,
                                               bool direct, guint64 steady) {
  MsUnit *defender = hit->sides.target;
  adjust_amount(fight, hit, direct);
  fight->state.tallies[defender->side].n_hits++;
  double chance = direct ? find_chance(fight, hit) : 100;
  if (!lands(fight, hit, cause, chance))
    return;
  double damage = find_damage(fight, hit);
  remember_steady(fight, steady, chance, damage);
  /* Any of the above may have failed, or set off an effect that has killed the defender. */
  if (G_UNLIKELY(!ms_fight_is_on(fight) || defender->dead))
    return;
  hit->dealt = ms_unit_lose_hp(fight, defender, damage, cause);
  if (G_UNLIKELY(hit->log))
    tell_hit(fight, hit, cause, MS_EVENT_HIT);
  if (direct && G_UNLIKELY(ms_unit_has(defender, MS_ON_HURT)) && hit->dealt > 0)
    fire_in_hit(fight, hit, MS_ON_HURT, false);
  if (direct && G_UNLIKELY(attacker_has(hit, MS_ON_HIT)))
    fire_in_hit(fight, hit, MS_ON_HIT, true);
  if (defender->hp == 0)
    ms_unit_fall(fight, defender, cause, hit, hit->sides.luck);
}

static void deal_healing(MsFight *fight, MsHit *hit, const MsCause *cause) {
  hit->amount = ms_max(hit->amount, 0);
  if (G_UNLIKELY(hit->log))
    hit->log->amount = hit->amount;
  double amount = run_hit_rule(fight, MS_RULE_HEALING, hit);
  if (ms_fight_is_on(fight))
    ms_unit_heal(fight, hit->sides.target, amount, cause, hit->log);
}

/* A hit is logged only while someone listens. */
static inline void start_log(const MsFight *fight, MsHit *hit, MsHitBreakdown *log) {
  if (G_UNLIKELY(fight->listener)) {
    *log = (MsHitBreakdown){.chance = 100};
    hit->log = log;
  }
}

/* `amount` counts unless the skill has a rule for it. */
G_GNUC_NO_INLINE static void work_out_hit(MsFight *fight, const MsCause *cause, MsUnit *target,
                                          double amount, MsLuck luck, guint64 steady) {
  const MsSkill *skill = (const MsSkill *)cause->what;
  MsHit hit;
  MsHitBreakdown log;
  begin_hit(fight, &hit, cause->unit, skill, target, luck);
  start_log(fight, &hit, &log);
  hit.amount = skill ? ms_rule_run(fight, skill->amount, &hit.sides, amount) : amount;
  if (!skill || skill->deals == MS_DEALS_DAMAGE) {
    deal_damage(fight, &hit, cause, true, steady);
  } else if (lands(fight, &hit, cause, find_chance(fight, &hit))) {
    MsOccasion occasion = occasion_in(&hit, MS_ON_HIT);
    if (skill->deals == MS_DEALS_HEALING)
      deal_healing(fight, &hit, cause);
    ms_effects_of_owner(fight, &occasion, &skill->owner, NULL);
  }
  end_hit(fight, &hit);
}

/* A remembered steady hit only subtracts its damage, unless it has effects or nearly kills.
 */
G_ALWAYS_INLINE static inline void hit_for(MsFight *fight, MsUnit *attacker, const MsSkill *skill,
                                           MsUnit *defender, double amount, MsLuck luck) {
  const MsDef *what = (const MsDef *)skill;
  guint64 key =
      steady_key(fight, attacker, skill, defender, amount, 1U << MS_ON_HIT | 1U << MS_ON_HURT);
  const MsMemoStep *known = find_steady(fight, key);
  if (G_UNLIKELY(!known || 1.5 * known->result.number >= defender->hp || !ms_fight_is_on(fight))) {
    work_out_hit(fight, &(MsCause){attacker, what}, defender, amount, luck, known ? 0 : key);
    return;
  }
  fight->state.tallies[defender->side].n_hits++;
  ms_unit_lose_hp(fight, defender, known->result.number, &(MsCause){attacker, what});
}

inline void ms_hit_with_attack(MsFight *fight, MsUnit *attacker, MsUnit *defender) {
  MsLuck luck = ms_luck_between(attacker->luck, defender->luck, attacker->n_swings);
  hit_for(fight, attacker, NULL, defender, attack_amount(fight, attacker, luck), luck);
}

inline void ms_hit_with_skill(MsFight *fight, MsUnit *caster, const MsSkill *skill, MsUnit *target,
                              MsLuck luck) {
  double amount = skill->amount ? 0 : plain_amount(fight, caster, skill, luck);
  if (skill->amount || skill->deals != MS_DEALS_DAMAGE)
    work_out_hit(fight, &(MsCause){caster, &skill->def}, target, amount, luck, 0);
  else
    hit_for(fight, caster, skill, target, amount, luck);
}

G_GNUC_NO_INLINE void ms_hit_with_effect(MsFight *fight, const MsCause *cause, MsUnit *target,
                                         double amount, MsLuck luck) {
  const MsEffect *effect = (const MsEffect *)cause->effect;
  const MsSkill *skill = cause->what->kind == MS_DEF_SKILL ? (const MsSkill *)cause->what : NULL;
  MsHit hit;
  MsHitBreakdown log;
  begin_hit(fight, &hit, cause->unit, skill, target, luck);
  start_log(fight, &hit, &log);
  hit.element = effect->own_element ? cause->unit->stats->element : effect->element;
  hit.amount = amount;
  if (effect->kind == MS_DO_DAMAGE)
    deal_damage(fight, &hit, cause, false, 0);
  else
    deal_healing(fight, &hit, cause);
  end_hit(fight, &hit);
}

static inline double expect_loss(const MsUnit *target, double damage, double chance) {
  return MIN(damage, target->hp) * (CLAMP(chance, 0, 100) / 100);
}

G_GNUC_NO_INLINE static double expect_hits(MsFight *fight, MsUnit *user, const MsSkill *skill,
                                           MsUnit *target, double amount, double n_hits,
                                           guint64 steady) {
  MsHit hit;
  double expected;
  begin_hit(fight, &hit, user, skill, target, 0);
  hit.amount = skill ? ms_rule_run(fight, skill->amount, &hit.sides, amount) : amount;
  if (skill && skill->deals == MS_DEALS_HEALING) {
    expected =
        MIN(n_hits * run_hit_rule(fight, MS_RULE_HEALING, &hit), target->stats->hp - target->hp);
  } else {
    adjust_amount(fight, &hit, true);
    double chance = find_chance(fight, &hit), damage = find_damage(fight, &hit);
    remember_steady(fight, steady, chance, damage);
    expected = expect_loss(target, n_hits * damage, chance);
  }
  end_hit(fight, &hit);
  return expected;
}

G_GNUC_NO_INLINE double ms_hit_expect(MsFight *fight, MsUnit *user, const MsSkill *skill,
                                      MsUnit *target) {
  if (skill && skill->deals == MS_DEALS_NOTHING)
    return 0;
  bool was_estimating = fight->estimating;
  fight->estimating = true;
  double n_hits = 1, amount = user->stats->damage.mean;
  if (skill) {
    n_hits = ms_max(ms_rule_run(fight, skill->hits, &(MsRuleContext){user, target, skill}, 1), 0);
    amount = plain_amount(fight, user, skill, 0);
  }
  bool is_plain = !skill || (!skill->amount && skill->deals == MS_DEALS_DAMAGE);
  guint64 key = is_plain ? steady_key(fight, user, skill, target, amount, 0) : 0;
  const MsMemoStep *known = find_steady(fight, key);
  double expected = known ? expect_loss(target, n_hits * known->result.number, 100)
                          : expect_hits(fight, user, skill, target, amount, n_hits, key);
  fight->estimating = was_estimating;
  return expected;
}
