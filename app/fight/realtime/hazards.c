#include "fight/realtime/hazards-private.h"

#include "fight/combat/choice.h"
#include "fight/combat/skill-use.h"
#include "fight/realtime/hazard-list-private.h"
#include "fight/realtime/plan-private.h"

#include <glib/gi18n.h>

static bool hazards_fit(const MsRealtime *fight, gint64 count) {
  const MsHazards *lists = fight->hazards;
  count += fight->free_casts->len;
  if (lists[MS_SIDE_PLAYERS].length + lists[MS_SIDE_MONSTERS].length + count <= MS_MAX_LIVE_HAZARDS)
    return true;
  for (MsSide side = 0; side < MS_N_SIDES; side++)
    for (guint i = 0; i < lists[side].length; i++)
      count += lists[side].items[i].until >= fight->state.now;
  return count <= MS_MAX_LIVE_HAZARDS;
}

G_GNUC_NO_INLINE static int roll_reaction(MsFightDice *dice, const MsActor *unit,
                                          MsLuck cast_luck) {
  MsLuck luck = ms_luck(cast_luck, MS_LUCK_REACTION, unit->core.id);
  return ms_reaction_ticks(ms_draw_roll(dice, luck, &unit->core.stats->reaction));
}

/* Each unit's reaction is not kept, but rolled again with the same luck. */
int ms_hazard_noticed(const MsHazard *hazard, const MsActor *unit, int now) {
  if (hazard->noticed <= now)
    return hazard->noticed;
  int cast = hazard->armed - hazard->skill->warning;
  return MIN(cast + roll_reaction(&(MsFightDice){0}, unit, hazard->cast_luck), hazard->noticed);
}

/* Each of the caster's enemies that minds hazards notices a cast after its own reaction. Returns
 * when the last of them has. */
static int alert_enemies(MsRealtime *fight, const MsActor *caster, MsLuck luck) {
  int last = fight->state.now + 1;
  MS_FOR_ACTORS (enemy, fight, ms_other_side(caster->core.side)) {
    if (!enemy->core.stats->machine->minds_hazards || enemy->core.hp == 0)
      continue;
    int noticed = fight->state.now + roll_reaction(&fight->core.state.dice, enemy, luck);
    ms_plan_review_at(enemy, noticed);
    if (enemy->core.side == MS_SIDE_MONSTERS)
      ms_monsters_stir(fight);
    last = MAX(last, noticed);
  }
  return last;
}

static MsSkillKind kind_of_cast(const MsCast *cast) {
  const MsSkill *skill = cast->skill;
  bool has_no_way = skill->target == MS_TARGET_FALLEN ||
                    (skill->kind == MS_SKILL_PROJECTILE && cast->target == cast->caster);
  return has_no_way ? MS_SKILL_DIRECT : skill->kind;
}

/* A shot that was not aimed by choice homes on whoever is nearest. */
static bool keeps_target(MsRealtime *fight, const MsCast *cast) {
  const MsSkill *skill = cast->skill;
  return kind_of_cast(cast) == MS_SKILL_DIRECT ||
         (skill->changes_heading && (skill->target != MS_TARGET_ENEMY || skill->targets > 1 ||
                                     ms_has_preference(&fight->core, &cast->caster->core, skill)));
}

/* Room for that many hazards of the skill, which come into force at `armed`. */
static MsHazard *add_hazards(MsRealtime *fight, const MsSkill *skill, MsSide caster, guint count,
                             int armed) {
  MsSide side = skill->target == MS_TARGET_ENEMY ? caster : ms_other_side(caster);
  return ms_hazard_list_extend(&fight->hazards[side], count, armed, fight->state.now);
}

static MsHazard *add_free_casts(MsRealtime *fight, guint count) {
  guint first = fight->free_casts->len;
  return &g_array_index(g_array_set_size(fight->free_casts, first + count), MsHazard, first);
}

static void fill_hazards(MsRealtime *fight, const MsCast *cast, MsHazard *hazards, guint count) {
  const MsSkill *skill = cast->skill;
  MsSkillKind kind = kind_of_cast(cast);
  int armed = fight->state.now + skill->warning;
  bool is_threat = skill->target == MS_TARGET_ENEMY &&
                   (kind != MS_SKILL_DIRECT || skill->jumpable || skill->parryable);
  int until = armed + (kind == MS_SKILL_DIRECT ? 0
                       : kind == MS_SKILL_AREA ? MAX(skill->duration - 1, 0)
                                               : skill->duration);
  int noticed = is_threat ? alert_enemies(fight, cast->caster, cast->luck) : MS_NEVER;
  MsUnitId target = keeps_target(fight, cast) ? cast->target->core.id : MS_NO_UNIT;
  MsPoint heading = ms_rotate(cast->heading, skill->first_turn);
  for (guint i = 0; i < count; i++) {
    hazards[i] = (MsHazard){
        .wake = armed,
        .armed = armed,
        .until = until,
        .noticed = noticed,
        .skill = skill,
        .kind = kind,
        .at = cast->at,
        .heading = heading,
        .since = armed,
        .turn_at = armed,
        .calm_until = armed,
        .id = fight->state.n_hazards + i,
        .luck = cast->luck + i,
        .cast_luck = cast->luck,
        .caster = ms_unit_ref(&cast->caster->core),
        .target = target,
        .is_free = fight->core.casting,
        .step = cast->step,
    };
    heading = ms_rotate(heading, skill->spread_turn);
  }
  fight->state.n_hazards += count;
  fight->state.direction_matters |= kind != MS_SKILL_DIRECT;
}

void ms_hazards_cast(MsRealtime *fight, const MsCast *cast) {
  const MsSkill *skill = cast->skill;
  if (!hazards_fit(fight, skill->count)) {
    ms_fight_refuse(&fight->core,
                    _("The skill “%s” passed the limit of 20,000 live hazards in a fight."),
                    ms_def_identity(&skill->def)->name);
    return;
  }
  if (fight->core.listener) {
    MsUnitRef target = ms_unit_ref(&cast->target->core);
    ms_fight_tell(&fight->core, &cast->caster->core,
                  kind_of_cast(cast) == MS_SKILL_DIRECT ? &target : NULL,
                  &(MsEvent){MS_EVENT_CAST, .what = ms_def_identity(&skill->def), .at = cast->at});
  }
  guint count = kind_of_cast(cast) == MS_SKILL_PROJECTILE ? (guint)skill->count : 1;
  MsHazard *first = fight->core.casting ? add_free_casts(fight, count)
                                        : add_hazards(fight, skill, cast->caster->core.side, count,
                                                      fight->state.now + skill->warning);
  fill_hazards(fight, cast, first, count);
}

void ms_hazards_add_free_casts(MsRealtime *fight, int delay) {
  for (guint i = 0; i < fight->free_casts->len; i++) {
    MsHazard *hazard = &g_array_index(fight->free_casts, MsHazard, i);
    hazard->wake = hazard->since = hazard->turn_at = hazard->calm_until = hazard->armed += delay;
    hazard->until += delay;
    *add_hazards(fight, hazard->skill, hazard->caster.side, 1, hazard->armed) = *hazard;
  }
  g_array_set_size(fight->free_casts, 0);
}

static bool avoids(const MsRealtime *fight, const MsActor *unit, const MsSkill *skill) {
  return ((unit->mind.state == MS_STATE_JUMP && skill->jumpable) ||
          (unit->mind.state == MS_STATE_PARRY && skill->parryable)) &&
         fight->state.now < ms_actor_safe_until(unit);
}

G_GNUC_NO_INLINE bool ms_hazard_touch(MsRealtime *fight, const MsHazard *hazard, MsActor *unit,
                                      guint64 number) {
  const MsSkill *skill = hazard->skill;
  MsFight *core = &fight->core;
  if (skill->target == MS_TARGET_SELF && unit->core.id != hazard->caster.id)
    return false;
  if (skill->target == MS_TARGET_ENEMY && avoids(fight, unit, skill)) {
    if (core->listener)
      ms_fight_tell(core, &unit->core, &hazard->caster,
                    &(MsEvent){MS_EVENT_AVOID, .what = ms_def_identity(&skill->def),
                               .state = unit->mind.state});
    return false;
  }
  MsUnit stand_in, *caster = ms_fight_recall(core, hazard->caster, &stand_in);
  core->casting = hazard->is_free;
  if (ms_hazard_is_direct(hazard))
    ms_skill_land(core, caster, skill, &unit->core, hazard->luck);
  else
    ms_hit_with_skill(core, caster, skill, &unit->core,
                      ms_luck_between(hazard->luck, unit->core.luck, number));
  core->casting = false;
  return true;
}

MsActor *ms_hazard_target(const MsRealtime *fight, const MsHazard *hazard, MsSide side) {
  return hazard->target == MS_NO_UNIT
             ? NULL
             : (MsActor *)ms_fight_find_unit(&fight->core, ms_other_side(side), hazard->target);
}
