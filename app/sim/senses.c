#include "sim/senses.h"

#include "sim/body.h"
#include "sim/casting.h"
#include "sim/passives.h"

MsUnit *ms_nearest_enemy(const MsFight *fight, MsSide side, MsPoint from) {
  MsUnitSpan enemies = ms_enemies(fight, side);
  if (enemies.end - enemies.first == 1)
    return enemies.first->hp > 0 ? enemies.first : NULL;
  MsUnit *nearest = NULL;
  double least = INFINITY;
  for (MsUnit *enemy = enemies.first; enemy < enemies.end; enemy++) {
    double gap = ms_square(ms_subtract(ms_unit_at(enemy, fight->state.now), from));
    if (gap < least && enemy->hp > 0) {
      least = gap;
      nearest = enemy;
    }
  }
  return nearest;
}

void ms_senses_forecast(const MsFight *fight, MsUnit *monster) {
  const MsUnit *player = ms_player(fight);
  int now = fight->state.now;
  monster->sense_at = MS_NEVER;
  if (monster->leg.end == MS_NEVER && player->leg.end == MS_NEVER)
    return;
  MsPoint offset = ms_subtract(ms_unit_at(monster, now), ms_unit_at(player, now));
  MsPoint velocity = ms_subtract(monster->leg.velocity, player->leg.velocity);
  int ticks = ms_ticks_between(offset, velocity, monster->inner, monster->outer);
  monster->sense_at = MIN(now + ticks, monster->leg.end);
}

static void note_gap(MsFight *fight, MsUnit *unit, double gap) {
  guint inside = 0;
  for (guint i = 0; i < unit->stats->n_rings; i++)
    inside += gap <= unit->stats->rings[i];
  unit->gap = gap;
  if (inside == unit->rings_inside)
    return;
  unit->rings_inside = inside;
  ms_casting_review(fight, unit);
  ms_unit_wake(unit, fight->state.now);
}

static void set_pace(MsFight *fight, MsUnit *unit, double factor) {
  double speed = MIN(unit->stats->speed * factor, MS_LARGEST_NUMBER);
  if (speed == unit->speed)
    return;
  unit->speed = speed;
  ms_unit_wake(unit, fight->state.now);
  if (unit->walking || unit->climbing)
    ms_body_plan(fight, unit);
}

static void narrow(MsUnit *monster, const MsStats *stats, double gap) {
  double inner = monster->inner, outer = monster->outer;
  for (guint i = 0; i < stats->n_rings; i++) {
    double ring = stats->rings[i], passed = ring < gap;
    inner = MAX(inner, passed * ring + (passed - 1));
    outer = MIN(outer, ring + passed * MS_FARTHEST_RING);
  }
  monster->inner = inner;
  monster->outer = outer;
}

static void cross_ring(MsFight *fight, MsUnit *monster, double gap) {
  const MsStats *player = ms_player(fight)->stats;
  monster->inner = -1;
  monster->outer = MS_FARTHEST_RING;
  narrow(monster, monster->stats, gap);
  narrow(monster, player, gap);
  note_gap(fight, monster, gap);
  if (player->hooks & MS_HOOK_AURA)
    set_pace(fight, monster, ms_passives_aura(player, gap));
}

static void take_stock(MsFight *fight) {
  MsUnitSpan monsters = ms_enemies(fight, MS_SIDE_PLAYER);
  double nearest = INFINITY, pace = 1;
  for (const MsUnit *monster = monsters.first; monster < monsters.end; monster++) {
    nearest = MIN(nearest, monster->gap);
    if (monster->stats->hooks & MS_HOOK_AURA)
      pace *= ms_passives_aura(monster->stats, monster->gap);
  }
  note_gap(fight, ms_player(fight), nearest);
  set_pace(fight, ms_player(fight), pace);
}

void ms_senses_update(MsFight *fight) {
  int now = fight->state.now;
  MsUnit *player = ms_player(fight);
  bool everyone = player->leg.end <= now, crossed = fight->state.regroup;
  if (everyone)
    ms_body_end_leg(fight, player);
  MsPoint at = ms_unit_at(player, now);
  MsUnitSpan monsters = ms_enemies(fight, MS_SIDE_PLAYER);
  for (MsUnit *monster = monsters.first; monster < monsters.end; monster++) {
    if (monster->sense_at > now && !everyone)
      continue;
    if (monster->leg.end <= now)
      ms_body_end_leg(fight, monster);
    double gap = ms_square(ms_subtract(ms_unit_at(monster, now), at));
    if (gap <= monster->inner || gap > monster->outer) {
      cross_ring(fight, monster, gap);
      crossed = true;
    }
  }
  if (crossed)
    take_stock(fight);
  fight->state.regroup = false;
}
