#include "fight/combat/choice.h"

#include "fight/combat/hit.h"
#include "fight/combat/modifiers.h"

#include <string.h>

/* A skill as it is weighed against the unit's others. */
struct MsSkillOption {
  MsSkillReason reason;
  double rank;
  MsUnit *target; /* whom its rank and its weight see */
};

inline MsSkillReason ms_skill_check(const MsFight *fight, const MsUnit *unit,
                                    const MsSkill *skill) {
  const MsSkillTimer *timer = ms_unit_timer(fight, unit, skill);
  if (ms_unit_is_blocked(unit, MS_BLOCK_CAST))
    return MS_SKILL_BLOCKED;
  if (!skill->is_limited)
    return MS_SKILL_USABLE;
  if ((double)timer->n_used >= skill->uses)
    return MS_SKILL_USED_UP;
  if (skill->cost > unit->mana + MS_SLACK)
    return MS_SKILL_TOO_DEAR;
  bool cools = timer->ready >= ms_fight_timers_now(fight) + MS_FINE_TICK / 2;
  return cools ? MS_SKILL_COOLING : MS_SKILL_USABLE;
}

static inline MsLuck luck_with(const MsUnit *target, MsLuck luck) {
  return luck + 7 * target->luck;
}

static inline bool passes_when(MsFight *fight, MsUnit *unit, const MsSkill *skill, MsUnit *target,
                               MsLuck luck) {
  if (!skill || !skill->when)
    return true;
  /* A condition that does not look at the target is one draw for all of them. */
  MsLuck own = skill->when->sees_target ? luck_with(target, luck) : luck;
  return ms_rule_holds(fight, skill->when, &(MsRuleContext){unit, target, skill, .luck = own});
}

/* A unit must also see an enemy. */
static inline double reach_of(const MsUnit *unit, const MsSkill *skill) {
  if (!skill)
    return unit->stats->range;
  return skill->target == MS_TARGET_ENEMY ? MIN(skill->reach, unit->stats->sight) : skill->reach;
}

G_GNUC_NO_INLINE static MsSkillReason look_for_target(MsFight *fight, MsUnit *unit,
                                                      const MsSkill *skill, MsLuck luck) {
  MsSkillReason reason = MS_SKILL_NO_TARGET;
  MS_FOR_UNITS (MsUnit, other, fight, ms_skill_side(unit, skill)) {
    if (!ms_skill_suits(unit, skill, other) ||
        (fight->clock->places && !ms_fight_within(fight, unit, other, reach_of(unit, skill))))
      continue;
    if (passes_when(fight, unit, skill, other, luck))
      return MS_SKILL_USABLE;
    if (!skill->when->sees_target)
      return MS_SKILL_WHEN_FAILS;
    reason = MS_SKILL_WHEN_FAILS;
  }
  return reason;
}

inline MsSkillReason ms_skill_check_targets(MsFight *fight, MsUnit *unit, const MsSkill *skill,
                                            MsLuck luck) {
  MsSkillReason reason = ms_skill_check(fight, unit, skill);
  if (reason != MS_SKILL_USABLE)
    return reason;
  if (skill->targets == 0)
    return MS_SKILL_NO_TARGET;
  if (skill->when || skill->target != MS_TARGET_ENEMY || fight->clock->places)
    return look_for_target(fight, unit, skill, luck);
  return fight->sides[ms_other_side(unit->side)].n_living > 0 ? MS_SKILL_USABLE
                                                              : MS_SKILL_NO_TARGET;
}

bool ms_skill_suits_anyone(MsFight *fight, MsUnit *unit, const MsSkill *skill) {
  MS_FOR_UNITS (MsUnit, other, fight, ms_skill_side(unit, skill)) {
    if (!ms_skill_suits(unit, skill, other))
      continue;
    bool holds = passes_when(fight, unit, skill, other, 0);
    if (holds || !skill->when->sees_target)
      return holds;
  }
  return false;
}

/* Leaves the modifiers that bear on it in fight->modifiers. */
static inline const MsRule *find_preference(MsFight *fight, const MsUnit *unit,
                                            const MsSkill *skill) {
  fight->modifiers.length = 0;
  if (skill && (skill->prefer || skill->target != MS_TARGET_ENEMY))
    return skill->prefer;
  if (fight->snapshot->triggers & MS_TAUNTS)
    ms_modifiers_collect(fight, unit, true);
  return unit->stats->prefer;
}

bool ms_has_preference(MsFight *fight, const MsUnit *unit, const MsSkill *skill) {
  return find_preference(fight, unit, skill) || fight->modifiers.length > 0;
}

static inline double run_with_expected(MsFight *fight, const MsRule *rule, MsRuleContext *context) {
  if (ms_rule_reads(rule, MS_SEES(EXPECTED)))
    context->expected = ms_hit_expect(fight, context->self, context->skill, context->target);
  return ms_rule_run(fight, rule, context, 0);
}

static double rate_target(MsFight *fight, const MsRule *prefer, MsRuleContext *context) {
  context->value = run_with_expected(fight, prefer, context);
  for (guint i = 0; i < fight->modifiers.length; i++) {
    const MsModifier *taunt = (const MsModifier *)fight->modifiers.items + i;
    MsUnit stand_in;
    context->source = ms_fight_recall(fight, taunt->source, &stand_in);
    context->owner = taunt->owner;
    context->stacks = taunt->stacks;
    context->value = ms_rule_run(fight, taunt->effect->amount, context, context->value);
  }
  return context->value;
}

static inline bool comes_before(const MsTarget *one, const MsTarget *other) {
  return one->preference != other->preference ? one->preference > other->preference
                                              : one->gap < other->gap;
}

/* Keeps the best `most` in order, with the earlier of two equals first. */
static inline void insert_target(MsWorkList *list, MsTarget target, gint64 most) {
  if (list->length > 0 && list->length >= most &&
      !comes_before(&target, (MsTarget *)list->items + list->length - 1))
    return;
  guint place = 0, end = list->length;
  while (place < end) {
    guint middle = (place + end) / 2;
    if (comes_before(&target, (MsTarget *)list->items + middle))
      end = middle;
    else
      place = middle + 1;
  }
  if (place >= most)
    return;
  if (list->length < most)
    (void)MS_WORK_LIST_ADD(list, MsTarget);
  MsTarget *targets = list->items;
  if (place + 1 < list->length)
    memmove(targets + place + 1, targets + place, (list->length - 1 - place) * sizeof *targets);
  targets[place] = target;
}

guint ms_rank_targets(MsFight *fight, MsUnit *unit, const MsSkill *skill, gint64 most, double reach,
                      MsLuck luck) {
  const MsRule *prefer = find_preference(fight, unit, skill);
  MsSide side = ms_skill_side(unit, skill);
  bool rates = (prefer || fight->modifiers.length > 0) && fight->sides[side].length > 1;
  double ring = ms_ring(reach);
  fight->targets.length = 0;
  MS_FOR_UNITS (MsUnit, other, fight, side) {
    if (!ms_skill_suits(unit, skill, other))
      continue;
    MsTarget target = {other, 0, ms_fight_gap(fight, unit, other)};
    if (target.gap > ring || !passes_when(fight, unit, skill, other, luck))
      continue;
    if (rates)
      target.preference = rate_target(
          fight, prefer, &(MsRuleContext){unit, other, skill, .luck = luck_with(other, luck)});
    insert_target(&fight->targets, target, most);
  }
  return fight->targets.length;
}

static inline gint64 count_wanted(const MsUnit *unit, const MsSkill *skill) {
  return skill ? skill->targets : unit->stats->targets;
}

guint ms_choose_targets(MsFight *fight, MsUnit *unit, const MsSkill *skill, MsLuck luck) {
  return ms_rank_targets(fight, unit, skill, count_wanted(unit, skill), reach_of(unit, skill),
                         luck);
}

static inline guint list_suited(MsFight *fight, MsUnit *unit, const MsSkill *skill, bool must_pass,
                                MsLuck luck) {
  fight->targets.length = 0;
  MS_FOR_UNITS (MsUnit, other, fight, ms_skill_side(unit, skill))
    if (ms_skill_suits(unit, skill, other) &&
        (!must_pass || passes_when(fight, unit, skill, other, luck)))
      MS_WORK_LIST_ADD(&fight->targets, MsTarget)->unit = other;
  return fight->targets.length;
}

guint ms_draw_targets(MsFight *fight, MsUnit *unit, const MsSkill *skill, MsLuck luck) {
  guint count = list_suited(fight, unit, skill, true, luck);
  if (count == 0)
    count = list_suited(fight, unit, skill, false, luck);
  gint64 wanted = count_wanted(unit, skill);
  if (wanted >= count)
    return count;
  MsTarget *targets = fight->targets.items;
  for (guint i = 0; i < wanted; i++) {
    MsLuck own = ms_luck(luck, MS_LUCK_TARGET, i);
    MsTarget *drawn = &targets[ms_draw_whole(&fight->state.dice, own, i, count - 1)];
    MsUnit *passed = targets[i].unit;
    targets[i].unit = drawn->unit;
    drawn->unit = passed;
  }
  return fight->targets.length = (guint)wanted;
}

G_GNUC_NO_INLINE static double run_for_option(MsFight *fight, const MsRule *rule, MsUnit *unit,
                                              const MsSkill *skill, MsLuck luck,
                                              const MsSkillOption *option, double top) {
  return run_with_expected(fight, rule,
                           &(MsRuleContext){unit, option->target, skill, .luck = luck,
                                            .rank = option->rank, .top = top});
}

/* Its rank or its weight, of which most are blank or constant. */
static inline double rate_option(MsFight *fight, const MsRule *rule, MsUnit *unit,
                                 const MsSkill *skill, MsLuck luck, const MsSkillOption *option,
                                 double top) {
  if (!rule)
    return 0;
  return rule->bound.formula ? run_for_option(fight, rule, unit, skill, luck, option, top)
                             : rule->constant;
}

/* A rank or a weight that looks at the target sees the one that the skill would go to first. */
static inline void rank_skill(MsFight *fight, MsUnit *unit, const MsSkill *skill, MsLuck luck,
                              MsSkillOption *option) {
  bool found =
      skill->weighs_target && ms_rank_targets(fight, unit, skill, 1, reach_of(unit, skill), luck);
  option->rank = 0;
  option->target = found ? ms_fight_target(fight, 0) : unit;
  option->rank = rate_option(fight, skill->rank, unit, skill, luck, option, 0);
}

G_GNUC_NO_INLINE static void explain_choice(const MsFight *fight, const MsUnit *unit,
                                            const MsSkillOption *options, const double *weights,
                                            guint chosen) {
  MsDefList skills = unit->stats->skills;
  double total = 0;
  for (guint i = 0; weights && i < skills.length; i++)
    total += weights[i];
  for (guint i = 0; i < skills.length && i <= chosen; i++) {
    MsEvent event = {i == chosen ? MS_EVENT_CHOICE : MS_EVENT_PASS,
                     .what = ms_def_identity(skills.items[i]), .reason = options[i].reason};
    if (event.reason == MS_SKILL_USABLE && total > 0) {
      event.reason = MS_SKILL_DRAWN;
      event.amount = 100 * weights[i] / total;
    } else if (event.reason == MS_SKILL_USABLE && unit->stats->ranks_skills) {
      event.reason = MS_SKILL_RANKED;
      event.amount = options[i].rank;
    }
    ms_fight_tell(fight, unit, NULL, &event);
  }
  if (chosen == skills.length && skills.length > 0)
    ms_fight_tell(fight, unit, NULL, &(MsEvent){MS_EVENT_CHOICE, .reason = MS_SKILL_NONE_FITS});
}

/* Returns whether any is above 0. */
static inline bool weigh_skills(MsFight *fight, MsUnit *unit, MsLuck luck,
                                const MsSkillOption *options, double top, double *weights) {
  MsDefList skills = unit->stats->skills;
  bool any = false;
  for (guint i = 0; i < skills.length; i++) {
    const MsSkill *skill = MS_DEF_AT(MsSkill, skills, i);
    double weight = options[i].reason == MS_SKILL_USABLE
                        ? rate_option(fight, skill->weight, unit, skill, luck, &options[i], top)
                        : 0;
    weights[i] = ms_clamp(weight, 0, MS_MOST_HIT_POINTS);
    any |= weights[i] > 0;
  }
  return any;
}

static inline guint draw_skill(MsFight *fight, MsLuck luck, const double *weights, guint count) {
  return ms_draw_weighted(&fight->state.dice, ms_luck(luck, MS_LUCK_CHOICE, 0), weights, count);
}

G_GNUC_NO_INLINE static const MsSkill *weigh_options(MsFight *fight, MsUnit *unit, MsLuck luck,
                                                     bool explain) {
  MsDefList skills = unit->stats->skills;
  MsSkillOption *options = fight->options;
  if (G_UNLIKELY(skills.length > fight->options_room)) {
    fight->options_room = skills.length;
    options = fight->options =
        g_realloc_n(options, skills.length, sizeof(MsSkillOption) + sizeof(double));
  }
  guint best = skills.length;
  for (guint i = 0; i < skills.length; i++) {
    const MsSkill *skill = MS_DEF_AT(MsSkill, skills, i);
    options[i].reason = ms_skill_check_targets(fight, unit, skill, luck);
    if (options[i].reason != MS_SKILL_USABLE)
      continue;
    rank_skill(fight, unit, skill, luck, &options[i]);
    if (best == skills.length || options[i].rank > options[best].rank)
      best = i;
    if (best == i && !unit->stats->ranks_skills && !skill->weight)
      break;
  }
  double *weights = NULL;
  if (best < skills.length && MS_DEF_AT(MsSkill, skills, best)->weight) {
    weights = (double *)(options + skills.length);
    if (weigh_skills(fight, unit, luck, options, options[best].rank, weights))
      best = draw_skill(fight, luck, weights, skills.length);
  }
  if (G_UNLIKELY(fight->listener) && explain)
    explain_choice(fight, unit, options, weights, best);
  return best < skills.length ? MS_DEF_AT(MsSkill, skills, best) : NULL;
}

inline const MsSkill *ms_choose_skill(MsFight *fight, MsUnit *unit, MsLuck luck, bool explain) {
  const MsStats *stats = unit->stats;
  if (!stats->fixed_weights || fight->clock->places || fight->listener || unit->dead ||
      ms_unit_is_blocked(unit, MS_BLOCK_CAST) ||
      fight->sides[ms_other_side(unit->side)].n_living == 0)
    return weigh_options(fight, unit, luck, explain);
  return MS_DEF_AT(MsSkill, stats->skills,
                   draw_skill(fight, luck, stats->fixed_weights, stats->skills.length));
}
