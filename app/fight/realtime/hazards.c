#include "fight/realtime/hazards-private.h"

#include "fight/combat/choice.h"
#include "fight/combat/skill-use.h"
#include "fight/realtime/plan-private.h"
#include "fight/realtime/proximity-private.h"
#include "fight/realtime/unit-grid-private.h"

#include <glib/gi18n.h>

/* From here on, sorting the enemies by place costs less than trying each shot on each of them. */
enum { CROWD_ENEMIES = 48, CROWD_HAZARDS = 16 };

/* How often finished hazards are dropped. */
enum { TIDY_TICKS = 20 };

/* How far a projectile flies from the tick before `first` until it touches a body in its path. */
static double shot_lead(const MsHazard *shot, int first, MsPoint centre, double radius) {
  MsPoint point = ms_localize(ms_hazard_at(shot, first - 1), shot->heading, centre);
  double reach = shot->skill->radius + radius;
  double lead = point.x - sqrt(MAX(reach * reach - point.y * point.y, 0));
  return MAX(lead, 0);
}

void ms_hazards_reserve(MsHazards *hazards, guint length) {
  if (length <= hazards->room)
    return;
  hazards->room = MAX(length, 2 * hazards->room);
  hazards->items = g_renew(MsHazard, hazards->items, hazards->room);
}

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

static int roll_reaction(MsFightDice *dice, const MsActor *unit, MsLuck cast_luck) {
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

static inline void add_hazard(MsRealtime *fight, const MsHazard *hazard) {
  MsSide side = hazard->caster.side;
  MsHazards *hazards =
      &fight->hazards[hazard->skill->target == MS_TARGET_ENEMY ? side : ms_other_side(side)];
  ms_hazards_reserve(hazards, hazards->length + 1);
  hazards->items[hazards->length++] = *hazard;
  hazards->wake = MIN(hazards->wake, hazard->armed);
}

static MsHazard make_hazard(MsRealtime *fight, const MsCast *cast) {
  const MsSkill *skill = cast->skill;
  MsSkillKind kind = kind_of_cast(cast);
  int armed = fight->state.now + skill->warning;
  bool is_threat = skill->target == MS_TARGET_ENEMY &&
                   (kind != MS_SKILL_DIRECT || skill->jumpable || skill->parryable);
  return (MsHazard){
      .wake = armed,
      .armed = armed,
      .until = armed + (kind == MS_SKILL_DIRECT ? 0
                        : kind == MS_SKILL_AREA ? MAX(skill->duration - 1, 0)
                                                : skill->duration),
      .noticed = is_threat ? alert_enemies(fight, cast->caster, cast->luck) : MS_NEVER,
      .skill = skill,
      .kind = kind,
      .at = cast->at,
      .heading = ms_rotate(cast->heading, skill->first_turn),
      .since = armed,
      .turn_at = armed,
      .calm_until = armed,
      .luck = cast->luck,
      .cast_luck = cast->luck,
      .caster = ms_unit_ref(&cast->caster->core),
      .target = keeps_target(fight, cast) ? cast->target->core.id : MS_NO_UNIT,
      .is_free = fight->core.casting,
      .step = cast->step,
  };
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
  MsHazard hazard = make_hazard(fight, cast);
  for (gint64 i = 0; i < (ms_hazard_flies(&hazard) ? skill->count : 1); i++) {
    hazard.id = fight->state.n_hazards++;
    if (hazard.is_free)
      g_array_append_val(fight->free_casts, hazard);
    else
      add_hazard(fight, &hazard);
    hazard.luck++;
    hazard.heading = ms_rotate(hazard.heading, skill->spread_turn);
  }
  fight->state.direction_matters |= !ms_hazard_is_direct(&hazard);
}

void ms_hazards_add_free_casts(MsRealtime *fight, int delay) {
  for (guint i = 0; i < fight->free_casts->len; i++) {
    MsHazard *hazard = &g_array_index(fight->free_casts, MsHazard, i);
    hazard->wake = hazard->since = hazard->turn_at = hazard->calm_until = hazard->armed += delay;
    hazard->until += delay;
    add_hazard(fight, hazard);
  }
  g_array_set_size(fight->free_casts, 0);
}

static bool avoids(const MsRealtime *fight, const MsActor *unit, const MsSkill *skill) {
  return ((unit->mind.state == MS_STATE_JUMP && skill->jumpable) ||
          (unit->mind.state == MS_STATE_PARRY && skill->parryable)) &&
         fight->state.now < ms_actor_safe_until(unit);
}

bool ms_hazard_touch(MsRealtime *fight, const MsHazard *hazard, MsActor *unit, guint64 number) {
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

static MsActor *find_target(const MsRealtime *fight, const MsHazard *hazard, MsSide side) {
  return hazard->target == MS_NO_UNIT
             ? NULL
             : (MsActor *)ms_fight_find_unit(&fight->core, ms_other_side(side), hazard->target);
}

static void play_direct(MsRealtime *fight, MsHazard *hazard, MsSide side) {
  MsActor *target = find_target(fight, hazard, side);
  hazard->wake = hazard->calm_until = MS_NEVER;
  hazard->spent = true;
  if (target)
    ms_hazard_touch(fight, hazard, target, 0);
}

MsPoint ms_shot_turn(const MsSkill *skill, MsPoint heading, MsPoint wanted) {
  MsPoint turn = skill->homing_turn;
  turn.y = ms_cross(heading, wanted) < 0 ? -turn.y : turn.y;
  return ms_dot(heading, wanted) >= turn.x ? wanted : ms_rotate(heading, turn);
}

/* Turns toward its target or else the nearest enemy, for the flight up to its next turn. */
static void home_in(const MsRealtime *fight, MsHazard *shot, MsSide side, const MsUnitGrid *crowd) {
  int now = fight->state.now;
  shot->at = ms_hazard_at(shot, now);
  shot->since = now;
  shot->turn_at = now + shot->skill->homing_ticks;
  const MsActor *target = find_target(fight, shot, side);
  if (!target || target->core.dead)
    target =
        crowd ? ms_unit_grid_nearest(crowd, shot->at) : ms_nearest_enemy(fight, side, shot->at);
  if (!target)
    return;
  shot->heading =
      ms_shot_turn(shot->skill, shot->heading, ms_direction(shot->at, ms_actor_at(target, now)));
}

/* The first tick at which the shot may touch the body, if both keep their course. Here and below,
 * `offset` is where the shot sees that body, with its heading along +x. */
static inline int forecast(const MsHazard *shot, MsPoint offset, const MsActor *enemy) {
  MsPoint drift = ms_localize((MsPoint){0, 0}, shot->heading, enemy->body.leg.velocity);
  MsPoint relative = {drift.x - shot->skill->speed, drift.y};
  /* A tick's flight is tested against where the body ends that tick, which is up to a step away. */
  double ring =
      ms_ring(shot->skill->radius + enemy->body.radius + fabs(drift.x) + fabs(drift.y) + MS_SLACK);
  double ticks = ms_time_to_touch(offset, relative, ring);
  return 1 + (int)MIN(ticks, MS_LONGEST_TIME);
}

/* For how many ticks the shot cannot touch the body, whichever way that walks, until it turns. */
static inline double calm_ticks(const MsHazard *shot, MsPoint offset, const MsActor *enemy) {
  double speed = shot->skill->speed, pace = enemy->body.speed + MS_SLACK;
  double reach = shot->skill->radius + enemy->body.radius + speed + pace;
  if (offset.x < -reach && speed >= pace)
    return MS_LONGEST_TIME;
  return ms_max((fabs(offset.y) - reach) / pace, (offset.x - reach) / (speed + pace));
}

static inline MsPoint seen_from_launch(const MsHazard *shot, const MsActor *enemy, int now) {
  return ms_localize(shot->at, shot->heading, ms_actor_at(enemy, now));
}

static inline bool grazes(const MsHazard *shot, MsPoint local, const MsActor *enemy, int now) {
  return ms_shot_gap(shot, now, now, local) <= ms_ring(shot->skill->radius + enemy->body.radius);
}

/* The one that the shot comes to first or, of equals, that spawned first. `other` may be NULL. */
static MsActor *first_in_path(const MsHazard *shot, MsActor *one, MsActor *other, int now) {
  if (!other)
    return one;
  double lead = shot_lead(shot, now, ms_actor_at(one, now), one->body.radius);
  double other_lead = shot_lead(shot, now, ms_actor_at(other, now), other->body.radius);
  return lead < other_lead || (lead == other_lead && one < other) ? one : other;
}

/* The first enemy that the shot has touched since the last tick. Sets when it may next touch. */
static MsActor *sweep(const MsRealtime *fight, MsHazard *shot, MsSide enemies, int now) {
  const MsSkill *skill = shot->skill;
  MsActor *first = NULL;
  int ticks = MS_LONGEST_TIME;
  /* From the side, a body may fall faster than it runs. */
  double calm = fight->core.snapshot->arena.side_view ? 0 : MS_LONGEST_TIME;
  MS_FOR_ACTORS (enemy, fight, enemies) {
    if (!ms_actor_is_exposed(enemy, now) || enemy->core.id == shot->caster.id)
      continue;
    MsPoint local = seen_from_launch(shot, enemy, now);
    if (grazes(shot, local, enemy, now)) {
      first = first_in_path(shot, enemy, first, now);
      calm = 0;
      ticks = 1;
      continue;
    }
    MsPoint offset = {local.x - skill->speed * (now - shot->since), local.y};
    double own_calm = calm > 0 ? calm_ticks(shot, offset, enemy) : 0;
    calm = MIN(calm, own_calm);
    if (own_calm <= (skill->changes_heading ? shot->turn_at : shot->until) - now) {
      int clear = forecast(shot, offset, enemy);
      ticks = MIN(ticks, clear);
    }
  }
  shot->calm_until = now + (int)ms_max(calm, 0);
  shot->wake = now + ticks <= shot->until ? now + ticks : MS_NEVER;
  return first;
}

/* The same among a crowd, where it tries only the nearby ones, and so again at every tick. */
G_GNUC_NO_INLINE static MsActor *sweep_crowd(MsHazard *shot, const MsUnitGrid *crowd, int now) {
  MsPoint at = ms_hazard_at(shot, now);
  double reach = shot->skill->radius + crowd->largest_radius + shot->skill->speed;
  MsActor *first = NULL;
  MsUnitGridWalk walk = ms_unit_grid_walk(crowd, at, reach);
  for (MsActor *enemy; (enemy = ms_unit_grid_next(&walk));)
    if (ms_actor_is_exposed(enemy, now) && enemy->core.id != shot->caster.id &&
        grazes(shot, seen_from_launch(shot, enemy, now), enemy, now))
      first = first_in_path(shot, enemy, first, now);
  shot->wake = now < shot->until ? now + 1 : MS_NEVER;
  return first;
}

/* Those who were about to dodge, jump or parry may no longer need to, now that a shot is spent. */
static void wake_dodgers(MsRealtime *fight, MsSide enemies) {
  int now = fight->state.now;
  MS_FOR_ACTORS (enemy, fight, enemies) {
    if (enemy->mind.plan.danger_until > now || enemy->mind.plan.defence.impact > now) {
      ms_plan_review_at(enemy, now + 1);
      ms_monsters_stir(fight);
      fight->state.next = now + 1;
    }
  }
}

static void play_shot(MsRealtime *fight, MsHazard *shot, MsSide side, const MsUnitGrid *crowd) {
  int now = fight->state.now;
  MsSide enemies = ms_other_side(side);
  MsActor *target = NULL;
  /* A shot that wakes only to turn has nobody to try. */
  if (now >= shot->calm_until || !shot->skill->changes_heading)
    target = crowd ? sweep_crowd(shot, crowd, now) : sweep(fight, shot, enemies, now);
  if (target) {
    shot->spent = true;
    shot->wake = shot->calm_until = MS_NEVER;
    wake_dodgers(fight, enemies);
    if (ms_hazard_touch(fight, shot, target, 0) || target->mind.state == MS_STATE_PARRY)
      shot->until = now;
  } else if (shot->skill->changes_heading) {
    if (now >= shot->turn_at) {
      home_in(fight, shot, side, crowd);
      shot->calm_until = now;
      shot->wake = now + 1;
      if (!crowd)
        sweep(fight, shot, enemies, now);
    } else if (now < shot->calm_until) {
      shot->wake = shot->calm_until;
    }
    shot->wake = MIN(shot->wake, shot->turn_at);
  }
}

static void drop_finished(MsHazards *hazards, int now) {
  guint kept = 0;
  for (guint i = 0; i < hazards->length; i++) {
    if (hazards->items[i].until < now)
      continue;
    if (kept < i)
      hazards->items[kept] = hazards->items[i];
    kept++;
  }
  hazards->length = kept;
  hazards->tidy_at = now + TIDY_TICKS;
  ms_contacts_prune(hazards, now);
}

/* A hazard's forecast holds only while its enemies keep their course. */
static void forget_forecasts(MsHazards *hazards, int now) {
  bool calm_is_over = hazards->calm_is_over;
  int wake = hazards->wake;
  for (MsHazard *hazard = hazards->items, *end = hazard + hazards->length; hazard < end; hazard++) {
    if (calm_is_over && !hazard->spent)
      hazard->calm_until = hazard->armed;
    if (hazard->calm_until < hazard->wake && hazard->calm_until <= hazard->until &&
        now <= hazard->until) {
      hazard->wake = hazard->calm_until;
      wake = MIN(wake, hazard->wake);
    }
  }
  hazards->wake = wake;
  hazards->calm_is_over = false;
}

static void play_list(MsRealtime *fight, MsSide side, const MsUnitGrid *crowd) {
  MsHazards *hazards = &fight->hazards[side];
  int now = fight->state.now, wake = MS_NEVER;
  for (MsHazard *hazard = hazards->items, *end = hazard + hazards->length; hazard < end; hazard++) {
    if (G_UNLIKELY(hazard->wake <= now)) {
      if (hazard->until < now)
        hazard->wake = MS_NEVER;
      else if (ms_hazard_flies(hazard))
        play_shot(fight, hazard, side, crowd);
      else if (ms_hazard_is_direct(hazard))
        play_direct(fight, hazard, side);
      else
        ms_area_play(fight, hazard, side);
    }
    wake = MIN(wake, hazard->wake);
  }
  hazards->wake = wake;
}

G_GNUC_NO_INLINE static void play_in_crowd(MsRealtime *fight, MsSide side) {
  MsUnitGrid crowd;
  ms_unit_grid_init(&crowd, fight, ms_other_side(side));
  play_list(fight, side, &crowd);
}

void ms_hazards_play(MsRealtime *fight, MsSide side) {
  MsHazards *hazards = &fight->hazards[side];
  int now = fight->state.now;
  if (hazards->tidy_at <= now)
    drop_finished(hazards, now);
  if (fight->state.moved[ms_other_side(side)])
    forget_forecasts(hazards, now);
  if (hazards->wake > now)
    return;
  const MsSideUnits *enemies = &fight->core.sides[ms_other_side(side)];
  if (enemies->n_living >= CROWD_ENEMIES && enemies->length <= MS_MAX_LIVE_UNITS &&
      fight->hazards[side].length >= CROWD_HAZARDS)
    play_in_crowd(fight, side);
  else
    play_list(fight, side, NULL);
}
