#include "fight/combat/effects.h"

#include "fight/combat/health.h"
#include "fight/combat/hit.h"
#include "fight/combat/skill-use.h"
#include "fight/combat/spawn.h"
#include "fight/combat/statuses.h"

#include <glib/gi18n.h>

/* An explosion may pass through every unit of a fight, and reach all the others from each. */
enum { DEEPEST_CHAIN = MS_MAX_LIVE_UNITS + 100, LONGEST_CHAIN = 5000000 };

/* One effect at work. */
typedef struct {
  MsFight *fight;
  MsOccasion *occasion;
  const MsEffect *effect;
  MsRuleContext context;
} EffectRun;

static inline double effect_amount(const EffectRun *run, double blank) {
  return ms_rule_run(run->fight, run->effect->amount, &run->context, blank);
}

static inline double effect_points(const EffectRun *run, double blank) {
  return ms_fight_round(run->fight, effect_amount(run, blank));
}

/* What a status does to its bearer comes from its source. */
static inline MsCause cause_on(const EffectRun *run, const MsUnit *unit) {
  const MsRuleContext *context = &run->context;
  return (MsCause){unit == context->self ? context->source : context->self, context->owner,
                   &run->effect->def};
}

static void do_hit(const EffectRun *run, MsUnit *unit) {
  MsCause cause = cause_on(run, unit);
  double amount = effect_amount(run, 0);
  if (amount > 0 && (unit->hp > 0 || run->effect->kind == MS_DO_HEAL))
    ms_hit_with_effect(run->fight, &cause, unit, amount, run->context.luck);
}

static void do_change(const EffectRun *run, MsUnit *unit) {
  MsFight *fight = run->fight;
  MsCause cause = cause_on(run, unit);
  double amount = effect_points(run, 0);
  if (run->effect->stat == MS_STAT_MANA_NOW) {
    ms_unit_change_mana(fight, unit, amount, &cause);
  } else if (amount > 0) {
    ms_unit_heal(fight, unit, amount, &cause, NULL);
  } else if (amount < 0 && unit->hp > 0) {
    double lost = ms_unit_lose_hp(fight, unit, -amount, &cause);
    if (fight->listener)
      ms_fight_tell_change(fight, unit, &cause, &(MsEvent){MS_EVENT_LOSS, .amount = lost});
    if (unit->hp == 0)
      ms_unit_fall(fight, unit, &cause, NULL, run->context.luck);
  }
}

static void do_apply(const EffectRun *run, MsUnit *unit) {
  MsCause cause = cause_on(run, unit);
  ms_unit_apply_status(run->fight, unit, run->effect->status, effect_points(run, 1), &cause,
                       run->context.luck);
}

static void do_remove(const EffectRun *run, MsUnit *unit) {
  MsCause cause = cause_on(run, unit);
  MsHeldStatus *held = ms_unit_find_status(run->fight, unit, run->effect->status->owner.def.index);
  if (held)
    ms_unit_end_status(run->fight, unit, held, &cause);
}

static void log_step(const EffectRun *run, MsHitStepKind kind, double value) {
  MsHitBreakdown *log = run->occasion->hit->log;
  if (G_UNLIKELY(log))
    ms_breakdown_add(log, kind, ms_def_identity(run->context.owner)->name, value);
}

static bool is_before_hit(const MsOccasion *occasion) {
  return occasion->trigger == MS_ON_BEFORE_HIT || occasion->trigger == MS_ON_BEFORE_HURT;
}

static void set_hit_value(const MsOccasion *occasion, double value) {
  occasion->hit->value = value;
  if (occasion->trigger == MS_ON_BEFORE_HIT)
    occasion->hit->amount = value;
}

static void do_adjust(const EffectRun *run, MsUnit *unit) {
  if (!is_before_hit(run->occasion))
    return;
  double value = ms_max(effect_amount(run, run->context.value), 0);
  if (run->occasion->trigger == MS_ON_BEFORE_HURT)
    value = ms_fight_round(run->fight, value);
  if (value != run->occasion->hit->value)
    log_step(run, MS_STEP_ADJUSTED, value);
  set_hit_value(run->occasion, value);
}

static void do_absorb(const EffectRun *run, MsUnit *unit) {
  MsUnit *self = run->context.self;
  MsHeldStatus *held = run->context.owner->kind == MS_DEF_STATUS && is_before_hit(run->occasion)
                           ? ms_unit_find_status(run->fight, self, run->context.owner->index)
                           : NULL;
  double spent = held ? MIN(held->stacks, run->occasion->hit->value) : 0;
  if (!held || spent <= 0)
    return;
  log_step(run, MS_STEP_ABSORBED, spent);
  set_hit_value(run->occasion, run->occasion->hit->value - spent);
  ms_unit_set_stacks(run->fight, self, held, held->stacks - spent);
}

static void do_cancel(const EffectRun *run, MsUnit *unit) {
  MsOccasion *occasion = run->occasion;
  MsCause cause = cause_on(run, occasion->self);
  occasion->cancelled = occasion->trigger == MS_ON_USE;
  const MsIdentity *skill = occasion->skill ? ms_def_identity(&occasion->skill->def) : NULL;
  if (occasion->cancelled && run->fight->listener)
    ms_fight_tell_change(run->fight, occasion->self, &cause,
                         &(MsEvent){MS_EVENT_CANCEL, .skill = skill});
}

static void do_spawn(const EffectRun *run, MsUnit *unit) {
  double count = ms_number_round(effect_amount(run, 1));
  if (run->effect->breed && count > 0)
    ms_spawn_children(run->fight, &(MsCause){run->context.self, run->context.owner},
                      run->effect->breed, (gint64)MIN(count, MS_LARGEST_WHOLE), run->context.luck);
}

static void do_cast(const EffectRun *run, MsUnit *unit) {
  const MsSkill *skill = run->effect->skill;
  MsUnit *self = run->context.self;
  /* With nobody named, a skill for enemies finds its own targets, but an area falls on its user. */
  bool finds_own = unit == self && run->effect->to == MS_BLANK_CHOICE &&
                   skill->target != MS_TARGET_SELF && skill->kind != MS_SKILL_AREA;
  ms_skill_use_for_free(run->fight, self, skill, finds_own ? NULL : unit, run->context.luck);
}

static void do_push(const EffectRun *run, MsUnit *unit) {
  MsFight *fight = run->fight;
  const MsRuleContext *context = &run->context;
  const MsUnit *from = unit == context->self ? run->occasion->other : context->self;
  if (!fight->clock->places || (from && from->gone))
    return;
  double distance = CLAMP(effect_amount(run, 0), -MS_LARGEST_NUMBER, MS_LARGEST_NUMBER);
  double moved = fight->clock->places->push(fight, unit, from == unit ? NULL : from, distance);
  MsCause cause = cause_on(run, unit);
  if (fight->listener && moved > 0)
    ms_fight_tell_change(fight, unit, &cause, &(MsEvent){MS_EVENT_PUSH, .amount = moved});
}

static const struct {
  void (*act)(const EffectRun *run, MsUnit *unit);
  bool needs_living; /* the unit that `to` names must be */
} ACTIONS[MS_N_EFFECT_KINDS] = {
    [MS_DO_DAMAGE] = {do_hit, true},    [MS_DO_HEAL] = {do_hit, true},
    [MS_DO_CHANGE] = {do_change, true}, [MS_DO_APPLY] = {do_apply, true},
    [MS_DO_REMOVE] = {do_remove, true}, [MS_DO_ADJUST] = {do_adjust},
    [MS_DO_ABSORB] = {do_absorb},       [MS_DO_CANCEL] = {do_cancel},
    [MS_DO_SPAWN] = {do_spawn},         [MS_DO_CAST] = {do_cast, true},
    [MS_DO_PUSH] = {do_push, true},
};

G_GNUC_NO_INLINE static void stop_runaway(const EffectRun *run) {
  /* Translators: an effect's owner, which is a skill, a passive or a status. */
  ms_fight_refuse(run->fight,
                  _("The effects of “%s” keep setting each other off, without end. Give one a "
                    "“when” or a chance that stops it."),
                  ms_def_identity(run->context.owner)->name);
}

static inline void act_on(EffectRun *run, MsUnit *unit) {
  MsFight *fight = run->fight;
  const MsEffect *effect = run->effect;
  MsRuleContext *context = &run->context;
  if (unit->dead && ACTIONS[effect->kind].needs_living)
    return;
  context->value = context->hit ? context->hit->value : 0;
  if ((effect->radius < INFINITY && !ms_fight_within(fight, context->self, unit, effect->radius)) ||
      !ms_rule_holds(fight, effect->when, context))
    return;
  double chance = ms_rule_run(fight, effect->chance, context, 100);
  if ((chance < 100 && !ms_fight_draw_chance(fight, context->luck, chance)) ||
      !ms_fight_is_on(fight))
    return;
  fight->state.effects_ran |= effect->kind != MS_DO_ADJUST;
  fight->n_effects = fight->depth == 0 ? 0 : fight->n_effects + 1;
  if (G_UNLIKELY(++fight->depth > DEEPEST_CHAIN || fight->n_effects > LONGEST_CHAIN))
    stop_runaway(run);
  else
    ACTIONS[effect->kind].act(run, unit);
  fight->depth--;
}

G_GNUC_NO_INLINE static void act_on_side(EffectRun *run, MsSide side) {
  MsLuck luck = run->context.luck;
  MS_FOR_UNITS (MsUnit, unit, run->fight, side) {
    run->context.target = unit;
    run->context.luck = ms_mix(luck, unit->luck);
    if (!unit->dead)
      act_on(run, unit);
  }
}

/* In a hit, a death or a kill, that is the other party. */
static inline MsUnit *usual_recipient(const MsOccasion *occasion) {
  return occasion->other && occasion->trigger != MS_ON_USE ? occasion->other : occasion->self;
}

static inline void run_effect(EffectRun *run) {
  const MsOccasion *occasion = run->occasion;
  MsUnit *self = occasion->self;
  run->context.target = occasion->other ? occasion->other : self;
  switch (run->effect->to) {
  case MS_TO_ALLIES:
  case MS_TO_ENEMIES:
    act_on_side(run, run->effect->to == MS_TO_ALLIES ? self->side : ms_other_side(self->side));
    break;
  default:
    act_on(run, run->effect->to == MS_TO_SELF     ? self
                : run->effect->to == MS_TO_SOURCE ? run->context.source
                : run->effect->to == MS_TO_TARGET ? run->context.target
                                                  : usual_recipient(occasion));
  }
}

/* An estimate only adjusts its hit, and a cast by an effect sets off no other. */
static inline bool may_run(const MsFight *fight, const MsEffect *effect) {
  return G_UNLIKELY(fight->estimating) ? effect->kind == MS_DO_ADJUST
                                       : !fight->casting || effect->kind != MS_DO_CAST;
}

G_GNUC_NO_INLINE static void run_effects(MsFight *fight, MsOccasion *occasion,
                                         const MsEffectOwner *owner, const MsHeldStatus *held) {
  MsUnit *self = occasion->self, stand_in;
  EffectRun run;
  run.fight = fight;
  run.occasion = occasion;
  run.context = (MsRuleContext){self, .skill = occasion->skill, .hit = occasion->hit,
                                .source = self, .owner = &owner->def};
  if (held) {
    run.context.source = ms_fight_recall(fight, held->source, &stand_in);
    run.context.stacks = held->stacks;
    run.context.ticks = held->ticks;
  }
  /* A skill's effects outlive its caster. */
  bool needs_self = owner->def.kind != MS_DEF_SKILL;
  MsLuck luck = occasion->luck + owner->def.frozen->salt + 5 * self->luck;
  for (guint i = 0; i < owner->effects.length; i++) {
    run.effect = MS_DEF_AT(MsEffect, owner->effects, i);
    if (!(run.effect->triggers >> occasion->trigger & 1) || !may_run(fight, run.effect))
      continue;
    if (occasion->cancelled || !ms_fight_is_on(fight) || (needs_self && self->dead))
      return;
    run.context.luck = ms_luck(luck + 3 * run.effect->def.frozen->salt, MS_LUCK_EFFECT, 0);
    run_effect(&run);
  }
}

inline void ms_effects_of_owner(MsFight *fight, MsOccasion *occasion, const MsEffectOwner *owner,
                                const MsHeldStatus *held) {
  if (owner->triggers >> occasion->trigger & 1)
    run_effects(fight, occasion, owner, held);
}

void ms_effects_of_unit(MsFight *fight, MsOccasion *occasion) {
  MsUnit *unit = occasion->self;
  if (!ms_unit_has(unit, occasion->trigger))
    return;
  MsStatusWalk walk = ms_status_walk(fight);
  MsDefList passives = unit->base->passives;
  for (guint i = 0; i < passives.length; i++)
    ms_effects_of_owner(fight, occasion, MS_DEF_AT(MsEffectOwner, passives, i), NULL);
  if (!(unit->held_triggers >> occasion->trigger & 1))
    return;
  for (const MsHeldStatus *held; (held = ms_status_walk_next(&walk, fight, unit));)
    ms_effects_of_owner(fight, occasion, &held->status->owner, held);
}

void ms_effects_of_both(MsFight *fight, MsOccasion *occasion) {
  if (occasion->skill)
    ms_effects_of_owner(fight, occasion, &occasion->skill->owner, NULL);
  ms_effects_of_unit(fight, occasion);
}
