#include "sim/hazards.h"

#include "sim/passives.h"
#include "sim/senses.h"
#include "sim/shapes.h"

#include <glib/gi18n.h>

/* `point` as the hazard sees it: from `at`, with its aim along +x. */
static MsPoint localize(MsPoint at, MsPoint heading, MsPoint point) {
  MsPoint offset = ms_subtract(point, at);
  return (MsPoint){ms_dot(heading, offset), ms_cross(heading, offset)};
}

MsPoint ms_hazard_heading(const MsHazard *hazard, int tick) {
  const MsSkill *skill = hazard->skill;
  if (!skill->restless || ms_hazard_flies(hazard) || tick <= hazard->armed)
    return hazard->heading;
  return ms_rotate(hazard->heading, ms_heading(skill->spin * (tick - hazard->armed)));
}

double ms_area_clearance(const MsHazard *area, int tick, MsPoint centre, double radius) {
  MsPoint point = localize(area->at, ms_hazard_heading(area, tick), centre);
  return ms_shape_distance(area->skill, point) - radius - MS_SLACK;
}

double ms_shot_clearance(const MsHazard *shot, int first, int last, MsPoint centre, double radius) {
  MsPoint point = localize(shot->at, shot->heading, centre);
  double start = shot->skill->speed * MAX(first - 1 - shot->since, 0);
  double end = shot->skill->speed * (last - shot->since);
  point.x -= CLAMP(point.x, start, end);
  return ms_length(point) - shot->skill->radius - radius - MS_SLACK;
}

double ms_shot_lead(const MsHazard *shot, int first, MsPoint centre, double radius) {
  MsPoint point = localize(ms_hazard_at(shot, first - 1), shot->heading, centre);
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

static bool has_room(const MsFight *fight, gint64 count) {
  const MsHazards *lists = fight->hazards;
  if (lists[MS_SIDE_PLAYER].length + lists[MS_SIDE_MONSTERS].length + count <= MS_MAX_LIVE_HAZARDS)
    return true;
  for (MsSide side = 0; side < MS_N_SIDES; side++)
    for (guint i = 0; i < lists[side].length; i++)
      count += lists[side].items[i].until >= fight->state.now;
  return count <= MS_MAX_LIVE_HAZARDS;
}

/* Rolls when the caster's enemies notice a cast, and wakes those that mind by then. */
static int alert_enemies(MsFight *fight, const MsUnit *caster, MsLuck luck) {
  MsUnitSpan enemies = ms_enemies(fight, caster->side);
  int noticed = MS_NEVER;
  for (MsUnit *enemy = enemies.first; enemy < enemies.end; enemy++) {
    if (!enemy->stats->machine->wary)
      continue;
    if (noticed == MS_NEVER) {
      const MsRoll *reaction = &enemy->stats->reaction;
      gint64 milliseconds = ms_roll_throw(reaction, ms_luck(luck, MS_LUCK_REACTION, 0));
      noticed = fight->state.now + MAX(ms_ticks((double)milliseconds / 1000), 1);
      fight->state.diced |= ms_roll_varies(reaction);
    }
    ms_unit_wake(enemy, noticed);
  }
  return noticed;
}

void ms_hazards_cast(MsFight *fight, MsUnit *caster, const MsSkill *skill, const MsStep *step,
                     MsPoint at, MsPoint heading, MsLuck luck) {
  if (!has_room(fight, skill->count)) {
    ms_fight_refuse(fight, _("The skill “%s” passed the limit of 20,000 live hazards in a fight."),
                    ms_def_identity(&skill->def)->name);
    return;
  }
  if (fight->listener)
    ms_fight_tell(fight, caster,
                  &(MsEvent){MS_EVENT_CAST, .what = ms_def_identity(&skill->def), .at = at});

  int armed = fight->state.now + skill->warning;
  MsHazard hazard = {
      .wake = armed,
      .armed = armed,
      .until =
          armed + (skill->kind == MS_SKILL_AREA ? MAX(skill->duration - 1, 0) : skill->duration),
      .noticed = alert_enemies(fight, caster, luck),
      .skill = skill,
      .at = at,
      .heading = ms_rotate(heading, skill->first_turn),
      .since = armed,
      .caster = caster->id,
      .stats = caster->stats,
      .step = step,
      .enrage = caster->stats->hooks & MS_HOOK_DEAL ? ms_passives_deal(caster) : 1,
  };
  MsHazards *hazards = &fight->hazards[caster->side];
  ms_hazards_reserve(hazards, hazards->length + (guint)skill->count);
  for (gint64 i = 0; i < skill->count; i++) {
    hazard.id = fight->state.n_hazards++;
    hazard.luck = luck + i;
    hazards->items[hazards->length++] = hazard;
    hazard.heading = ms_rotate(hazard.heading, skill->spread_turn);
  }
  hazards->wake = MIN(hazards->wake, armed);
  fight->state.direction_matters = true;
}

static bool avoids(const MsFight *fight, const MsUnit *unit, const MsSkill *skill) {
  return ((unit->state == MS_STATE_JUMP && skill->jumpable) ||
          (unit->state == MS_STATE_PARRY && skill->parryable)) &&
         fight->state.now < unit->action_at - unit->stats->action_delay;
}

/* Returns whether the unit was hit. */
static bool touch(MsFight *fight, const MsHazard *hazard, MsUnit *unit) {
  const MsSkill *skill = hazard->skill;
  if (avoids(fight, unit, skill)) {
    if (fight->listener)
      ms_fight_tell(fight, unit,
                    &(MsEvent){MS_EVENT_AVOID, .other = hazard->caster,
                               .other_origin = ms_def_identity(&hazard->stats->def),
                               .what = ms_def_identity(&skill->def), .state = unit->state});
    return false;
  }
  int age = ms_hazard_flies(hazard) ? 0 : fight->state.now - hazard->armed;
  MsLuck luck = ms_luck(hazard->luck ^ unit->luck, MS_LUCK_PULSE, age);
  MsHit hit = {hazard->stats,
               hazard->caster,
               .amount = ms_skill_amount(fight, skill, hazard->stats, luck),
               .enrage = hazard->enrage,
               .element = skill->element,
               .what = &skill->def,
               .luck = luck};
  ms_hit_land(fight, &hit, unit);
  return true;
}

static void play_area(MsFight *fight, MsHazard *area, MsUnitSpan enemies) {
  int now = fight->state.now;
  for (MsUnit *enemy = enemies.first; enemy < enemies.end; enemy++)
    if (enemy->hp > 0 &&
        ms_area_clearance(area, now, ms_unit_at(enemy, now), enemy->stats->radius) <= 0)
      touch(fight, area, enemy);
  area->wake = now + area->skill->interval <= area->until ? now + area->skill->interval : MS_NEVER;
}

/* Turns toward the nearest enemy, for the flight of the next tick. */
static void home_in(const MsFight *fight, MsHazard *shot, MsSide side) {
  int now = fight->state.now;
  shot->at = ms_hazard_at(shot, now);
  shot->since = now;
  const MsUnit *target = ms_nearest_enemy(fight, side, shot->at);
  if (!target)
    return;
  MsPoint wanted = ms_direction(shot->at, ms_unit_at(target, now));
  MsPoint turn = shot->skill->homing_turn;
  turn.y = ms_cross(shot->heading, wanted) < 0 ? -turn.y : turn.y;
  shot->heading = ms_dot(shot->heading, wanted) >= turn.x ? wanted : ms_rotate(shot->heading, turn);
}

/* The first enemy that the shot has touched since the last tick. Sets when it may next touch one.
 */
static MsUnit *sweep(MsHazard *shot, MsUnitSpan enemies, int now) {
  const MsSkill *skill = shot->skill;
  MsPoint at = ms_hazard_at(shot, now), velocity = ms_scale(shot->heading, skill->speed);
  MsUnit *first = NULL;
  double least = INFINITY;
  int ticks = MS_LONGEST_TIME;
  for (MsUnit *enemy = enemies.first; enemy < enemies.end; enemy++) {
    if (enemy->hp == 0)
      continue;
    MsPoint centre = ms_unit_at(enemy, now), offset = ms_subtract(at, centre);
    double radius = enemy->stats->radius;
    double near = ms_ring(skill->radius + radius + skill->speed + MS_SLACK);
    ticks =
        MIN(ticks, ms_ticks_until_within(offset, ms_subtract(velocity, enemy->leg.velocity), near));
    if (ms_square(offset) > near || ms_shot_clearance(shot, now, now, centre, radius) > 0)
      continue;
    double lead = ms_shot_lead(shot, now, centre, radius);
    if (lead < least) {
      least = lead;
      first = enemy;
    }
  }
  shot->wake = now + ticks <= shot->until ? now + ticks : MS_NEVER;
  return first;
}

static void play_shot(MsFight *fight, MsHazard *shot, MsSide side) {
  int now = fight->state.now;
  MsUnit *target = sweep(shot, ms_enemies(fight, side), now);
  if (target) {
    shot->spent = true;
    shot->wake = MS_NEVER;
    if (touch(fight, shot, target) || target->state == MS_STATE_PARRY)
      shot->until = now;
  } else if (shot->skill->restless) {
    home_in(fight, shot, side);
    shot->wake = now + 1;
  }
}

void ms_hazards_play(MsFight *fight, MsSide side) {
  MsHazards *hazards = &fight->hazards[side];
  int now = fight->state.now, wake = MS_NEVER;
  /* A shot's forecast holds only while its enemies keep their course. */
  bool stale = fight->state.moved[!side];
  guint kept = 0;
  for (guint i = 0; i < hazards->length; i++) {
    MsHazard *hazard = &hazards->items[i];
    if (hazard->until < now)
      continue;
    if (!ms_hazard_flies(hazard)) {
      if (hazard->wake <= now)
        play_area(fight, hazard, ms_enemies(fight, side));
    } else if (hazard->wake <= now || (stale && hazard->armed <= now && !hazard->spent)) {
      play_shot(fight, hazard, side);
    }
    wake = MIN(wake, hazard->wake);
    if (kept++ != i)
      hazards->items[kept - 1] = *hazard;
  }
  hazards->length = kept;
  hazards->wake = wake;
}
