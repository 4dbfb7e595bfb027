#include "fight/realtime/movement-private.h"
#include "fight/realtime/placement-private.h"
#include "fight/realtime/thinking-private.h"

/* How many directions are tried for one in which a monster's distance fits inside the arena. */
enum { MOST_TRIES = 32 };

/* Between the centres of two members that start side by side. */
#define MEMBERS_APART 0.7

/* From 0 up to 1. */
static double draw_direction(MsRealtime *fight, MsLuck luck, int attempt) {
  return ms_draw_fraction(&fight->state.directions, ms_luck(luck, MS_LUCK_DIRECTION, attempt),
                          true);
}

/* Where the first living member is, once the fight has begun. */
static MsPoint find_party(MsRealtime *fight) {
  if (fight->state.played == 0)
    return (MsPoint){0, 0};
  const MsActor *member = ms_realtime_player(fight, 0);
  for (guint i = 1; i < fight->core.n_members && member->core.dead; i++)
    member = ms_realtime_player(fight, i);
  fight->state.direction_matters = true;
  return ms_actor_at(member, fight->state.now);
}

static MsPoint draw_start(MsRealtime *fight, const MsSlot *slot, MsLuck luck) {
  const MsSnapshot *snapshot = fight->core.snapshot;
  if (snapshot->preview)
    return (MsPoint){-snapshot->preview_distance, 0};
  double distance = (double)ms_draw_roll(&fight->state.distances,
                                         ms_luck(luck, MS_LUCK_DISTANCE, 0), &slot->distance);
  MsPoint party = find_party(fight), at = {0};
  if (snapshot->arena.side_view) {
    bool left = draw_direction(fight, luck, 0) < 0.5;
    return ms_arena_clamp(snapshot, (MsPoint){party.x + (left ? -distance : distance), 0});
  }
  for (int i = 0; i < MOST_TRIES; i++) {
    at = ms_along(party, ms_heading(360 * draw_direction(fight, luck, i)), distance);
    if (ms_same_point(at, ms_arena_clamp(snapshot, at)))
      return at;
  }
  /* The farthest that the arena reaches is toward a corner. */
  MsPoint corner = {copysign(snapshot->high.x, party.x == 0 ? at.x : -party.x),
                    copysign(snapshot->high.y, party.y == 0 ? at.y : -party.y)};
  MsPoint way = ms_subtract(corner, party);
  return ms_along(party, way, MIN(distance / ms_length(way), 1));
}

/* In a ring round the centre or, from the side, in a line across it. */
static MsPoint find_place_in_party(const MsRealtime *fight, guint index) {
  const MsSnapshot *snapshot = fight->core.snapshot;
  double count = fight->core.n_members;
  if (count == 1 || index >= count)
    return (MsPoint){0, 0};
  if (snapshot->arena.side_view)
    return ms_arena_clamp(snapshot, (MsPoint){((count - 1) / 2 - index) * MEMBERS_APART, 0});
  double radius = MEMBERS_APART / 2 / ms_heading(180 / count).y;
  return ms_arena_clamp(snapshot, ms_scale(ms_heading(360 * index / count), radius));
}

static MsPoint find_start(MsRealtime *fight, const MsActor *unit, const MsSlot *slot,
                          const MsActor *parent) {
  if (slot)
    return draw_start(fight, slot, unit->core.luck);
  if (parent)
    return ms_actor_at(parent, fight->state.now);
  return unit->core.side == MS_SIDE_PLAYERS ? find_place_in_party(fight, unit->core.id)
                                            : fight->state.drop_at;
}

void ms_actor_start_mind(const MsRealtime *fight, MsActor *unit) {
  MsActorMind *mind = &unit->mind;
  const MsStateMachine *machine = unit->core.stats->machine;
  int first_tick = fight->state.played;
  /* A unit that starts by dying does so when it first acts. */
  MsState start = machine->behaviour.start;
  mind->state = start == MS_STATE_DIE ? MS_STATE_IDLE : start;
  mind->exits = &machine->exits[mind->state];
  mind->settled = MS_UNSETTLED;
  mind->stack = 0;
  mind->fled = (MsPoint){0, 0};
  mind->gap = INFINITY;
  mind->born = mind->entered = unit->wake = unit->alarm = first_tick;
  mind->plan = (MsPlan){machine->minds_hazards ? first_tick : MS_NEVER, .held_since = MS_NEVER};
  mind->done_at = mind->skill_at = mind->pattern_at = mind->think_at = MS_NEVER;
  ms_actor_think_at(fight, unit, first_tick);
}

void ms_actor_place(MsRealtime *fight, MsActor *unit, const MsSlot *slot, const MsActor *parent) {
  MsPoint at = find_start(fight, unit, slot, parent);
  unit->sense_at = fight->state.played;
  unit->core.alert_hp = unit->core.stats->low_hp;
  unit->body.leg = (MsLeg){.from = at, .since = fight->state.now, .end = MS_NEVER};
  unit->body.speed = unit->body.top_speed = unit->core.stats->speed;
  unit->body.radius = unit->core.stats->radius;
  ms_actor_start_mind(fight, unit);
  if (unit->core.side == MS_SIDE_MONSTERS)
    ms_proximity_forget(fight, unit);
  else if (ms_fight_is_member(&fight->core, unit->core.id))
    unit->pair_index = unit->core.id;
  else
    fight->state.players_changed = true;
  ms_hazards_end_calm(fight, unit->core.side);
  if (at.y > 0 && fight->core.snapshot->arena.side_view)
    ms_body_plan(fight, unit);
}
