#include "fight/realtime/proximity-private.h"

#include "fight/combat/modifiers.h"
#include "fight/realtime/movement-private.h"
#include "fight/realtime/thinking-private.h"

MsActor *ms_nearest_enemy(const MsRealtime *fight, MsSide side, MsPoint from) {
  const MsSideUnits *enemies = &fight->core.sides[ms_other_side(side)];
  if (enemies->length == 1)
    return enemies->n_living > 0 ? (MsActor *)enemies->first : NULL;
  MsActor *nearest = NULL;
  double least = INFINITY;
  MS_FOR_ACTORS (enemy, fight, ms_other_side(side)) {
    double gap = ms_square(ms_subtract(ms_actor_at(enemy, fight->state.now), from));
    gap = G_LIKELY(enemy->core.hp > 0) ? gap : INFINITY;
    nearest = gap < least ? enemy : nearest;
    least = MIN(gap, least);
  }
  return nearest;
}

inline void ms_proximity_forecast(const MsRealtime *fight, MsActor *monster, guint n_players) {
  const MsLeg *leg = &monster->body.leg;
  int now = fight->state.now, sense_at = leg->end;
  for (guint i = 0; i < n_players; i++) {
    MsActor *player = ms_realtime_player(fight, i);
    const MsEnemyPair *pair = &monster->pairs[i];
    if ((leg->end != MS_NEVER || player->body.leg.end != MS_NEVER) && player->core.hp > 0) {
      MsPoint offset = ms_subtract(ms_actor_at(monster, now), ms_actor_at(player, now));
      MsPoint velocity = ms_subtract(leg->velocity, player->body.leg.velocity);
      int ticks = ms_ticks_between(offset, velocity, pair->inner, pair->outer);
      sense_at = MIN(sense_at, now + ticks);
    }
  }
  monster->sense_at = sense_at;
}

/* How many of a unit's rings an enemy at that gap is beyond. Range and sight are always there. */
static inline guint rings_passed(const MsStats *stats, double gap) {
  guint passed = (stats->rings[1] < gap) + (stats->rings[2] < gap);
  for (guint i = 3; i <= stats->n_rings; i++)
    passed += stats->rings[i] < gap;
  return passed;
}

/* Tells a unit how near its nearest enemy is. */
G_GNUC_NO_INLINE static void notice_enemies(MsRealtime *fight, MsActor *unit, double gap) {
  const MsStats *stats = unit->core.stats;
  guint inside = stats->n_rings - rings_passed(stats, gap);
  unit->mind.gap = gap;
  guint nearness = ms_actor_find_nearness(fight, unit);
  if (inside != unit->mind.rings_inside || nearness != unit->mind.nearness) {
    unit->mind.rings_inside = inside;
    unit->mind.nearness = nearness;
    ms_actor_think_at(fight, unit, fight->state.now);
    ms_actor_wake(unit, fight->state.now);
  }
}

static inline void note_auras(MsRealtime *fight, MsActor *unit, const MsActor *enemy) {
  if (enemy->core.triggers & MS_MODIFIES_ENEMIES)
    unit->mind.in_other_auras = fight->state.auras_crossed = true;
}

static void cross_ring(MsRealtime *fight, MsActor *monster, MsActor *player, double gap) {
  MsEnemyPair *pair = &monster->pairs[player->pair_index];
  const double *own = monster->core.stats->rings + rings_passed(monster->core.stats, gap);
  const double *other = player->core.stats->rings + rings_passed(player->core.stats, gap);
  pair->gap = gap;
  pair->inner = ms_max(own[0], other[0]);
  pair->outer = MIN(own[1], other[1]);
  player->mind.crossed = true;
  note_auras(fight, monster, player);
  note_auras(fight, player, monster);
}

void ms_proximity_forget(MsRealtime *fight, MsActor *monster) {
  for (guint i = 0; i < fight->core.snapshot->players_room; i++)
    monster->pairs[i] = (MsEnemyPair){.gap = INFINITY, .inner = INFINITY};
}

/* Returns whether any of the monster's pairs has crossed a ring. */
static inline bool measure_pairs(MsRealtime *fight, MsActor *monster, guint n_players) {
  int now = fight->state.now;
  MsPoint at = ms_actor_at(monster, now);
  bool crossed = false;
  for (guint i = 0; i < n_players; i++) {
    MsActor *player = ms_realtime_player(fight, i);
    MsEnemyPair *pair = &monster->pairs[i];
    double gap = G_LIKELY(player->core.hp > 0)
                     ? ms_square(ms_subtract(at, ms_actor_at(player, now)))
                     : INFINITY;
    if (gap <= pair->inner || gap > pair->outer) {
      cross_ring(fight, monster, player, gap);
      crossed = true;
    }
  }
  return crossed;
}

static inline void review_monster(MsRealtime *fight, MsActor *monster, guint n_players) {
  double nearest = INFINITY;
  for (guint i = 0; i < n_players; i++)
    nearest = MIN(nearest, monster->pairs[i].gap);
  notice_enemies(fight, monster, nearest);
}

static void review_player(MsRealtime *fight, MsActor *player) {
  double nearest = INFINITY;
  MS_FOR_ACTORS (monster, fight, MS_SIDE_MONSTERS) {
    double gap = monster->pairs[player->pair_index].gap + (monster->core.dead ? INFINITY : 0);
    nearest = MIN(nearest, gap);
  }
  player->mind.crossed = false;
  notice_enemies(fight, player, nearest);
}

void ms_proximity_note_deaths(MsRealtime *fight) {
  MS_FOR_ACTORS (player, fight, MS_SIDE_PLAYERS)
    review_player(fight, player);
}

void ms_proximity_apply_auras(MsRealtime *fight, bool to_all) {
  fight->state.auras_crossed = false;
  for (MsSide side = 0; side < MS_N_SIDES; side++) {
    MS_FOR_ACTORS (unit, fight, side) {
      if (unit->mind.in_other_auras || to_all)
        ms_modifiers_refresh(&fight->core, &unit->core);
      unit->mind.in_other_auras = false;
    }
  }
}

G_GNUC_NO_INLINE void ms_proximity_update(MsRealtime *fight, guint n_players) {
  int now = fight->state.now;
  bool everyone = false;
  ms_monsters_stir(fight);
  for (guint i = 0; i < n_players; i++) {
    MsActor *player = ms_realtime_player(fight, i);
    if (player->body.leg.end <= now) {
      ms_body_end_leg(fight, player);
      everyone = true;
    }
  }
  MS_FOR_ACTORS (monster, fight, MS_SIDE_MONSTERS) {
    if (monster->sense_at > now && !everyone)
      continue;
    if (monster->body.leg.end <= now)
      ms_body_end_leg(fight, monster);
    if (measure_pairs(fight, monster, n_players))
      review_monster(fight, monster, n_players);
  }
  for (guint i = 0; i < n_players; i++)
    if (ms_realtime_player(fight, i)->mind.crossed || fight->state.regroup)
      review_player(fight, ms_realtime_player(fight, i));
  fight->state.regroup = false;
}
