#include "fight/realtime/course-choice-private.h"

#include "fight/realtime/escape-route-private.h"
#include "fight/realtime/movement-private.h"

/* A unit that stays for one more attack means to be clear this many ticks before the hit. */
enum { TICKS_TO_SPARE = 9 };
/* It runs at least this many ticks from a hazard that turns after it. */
enum { RUN_TICKS = 24 };

#define SMALL_SHARE 0.2

typedef struct {
  const MsCosts *costs;
  MsChoice best;
  double standing_cost, standing_blows;
} Search;

/* Returns whether the course is now the best, and takes no hit. */
static bool try_course(Search *search, MsChoiceKind kind, MsPoint to) {
  const MsCosts *costs = search->costs;
  if (costs->threats->fight->core.snapshot->arena.side_view)
    to.y = costs->threats->at.y;
  MsOption option =
      ms_costs_begin(costs, ms_course(costs->threats->at, to, costs->speed, costs->start));
  if (option.course.length == 0 || option.cost >= search->best.option.cost)
    return false;
  option.is_escape = kind == MS_CHOICE_ESCAPE;
  MsForeseenHits hits;
  if (!ms_threats_foresee_below(costs->threats, &option.course,
                                search->best.option.cost - option.cost, &hits))
    return false;
  ms_costs_finish(costs, &option, &hits);
  if (option.cost >= search->best.option.cost)
    return false;
  search->best.option = option;
  search->best.kind = kind;
  return hits.count == 0;
}

static MsPoint within_reach(const Search *search, MsPoint point) {
  return ms_body_reach(search->costs->threats->fight, search->costs->threats->unit, point);
}

/* A way that takes no hit is good enough if it leads to no more blows, and loses little time. */
static bool is_good_enough(const Search *search) {
  const MsOption *option = &search->best.option;
  return option->cost_of_blows <= search->standing_blows &&
         (option->ticks_to_wish == 0 ||
          option->cost - option->cost_of_blows <=
              SMALL_SHARE * (search->standing_cost - search->standing_blows));
}

/* Whether the hit lands before the unit can be out of its way. */
static bool is_too_late(const MsForeseenHit *hit, double speed, int now) {
  const MsHazard *hazard = hit->threat->hazard;
  if (ms_hazard_flies(hazard) && hazard->skill->speed < speed)
    return false;
  return !hazard->skill->changes_heading &&
         -hit->threat->clearance > speed * (hit->tick - now + ms_hazard_flies(hazard));
}

static bool may_escape_any(const MsForeseenHits *hits, double speed, int now) {
  for (guint i = 0; i < hits->count && speed > 0; i++)
    if (!is_too_late(&hits->items[i], speed, now))
      return true;
  return false;
}

static void try_escapes(Search *search, const MsForeseenHit *worst) {
  const MsCosts *costs = search->costs;
  const MsThreats *threats = costs->threats;
  const MsHazard *hazard = worst->threat->hazard;
  double least = hazard->skill->changes_heading ? costs->speed * RUN_TICKS : 0;
  bool runs = least > 0 && ms_hazard_flies(hazard);
  double depth = runs ? 0 : ms_escape_depth(threats, worst->tick);
  MsPoint directions[MS_N_WAYS_OUT];
  guint count = ms_escape_directions(threats, hazard, worst->tick, directions);
  for (guint i = 0; i < count; i++) {
    MsPoint exit = threats->at;
    if (!runs)
      ms_escape_along(threats, directions[i], worst->tick, depth, &exit);
    if (ms_square(ms_subtract(exit, threats->at)) < least * least)
      exit = within_reach(search, ms_along(threats->at, directions[i], least));
    if (try_course(search, MS_CHOICE_ESCAPE, exit) && is_good_enough(search))
      return;
  }
}

/* To either side of the straight way, about as far as the hazard that is in it. */
static void try_detours(Search *search, const MsCourse *straight, const MsForeseenHit *first) {
  static const MsPoint TURNS[] = {{0.96, 0.28}, {0.8, 0.6}, {0.28, 0.96}};
  const MsHazard *hazard = first->threat->hazard;
  MsPoint ahead = ms_scale(straight->velocity, 1 / straight->speed);
  double length = straight->speed * (first->tick - straight->start) / 2;
  if (!ms_hazard_flies(hazard))
    length = MIN(ms_length(ms_subtract(hazard->at, straight->from)), straight->length + 1);
  length = ms_max(length, straight->speed * MS_STEER_TICKS);
  for (guint i = 0; i < 2 * G_N_ELEMENTS(TURNS); i++) {
    MsPoint turn = {TURNS[i / 2].x, i % 2 ? -TURNS[i / 2].y : TURNS[i / 2].y};
    MsPoint to = within_reach(search, ms_along(straight->from, ms_rotate(ahead, turn), length));
    if (try_course(search, MS_CHOICE_DETOUR, to) &&
        search->best.option.held_until == search->best.option.course.arrival)
      return;
  }
}

static void note_causes(Search *search, const MsForeseenHits *hits) {
  for (guint i = 0; i < hits->count; i++)
    search->best.needed_until =
        MAX(search->best.needed_until, hits->items[i].threat->hazard->until + 1);
}

/* Whether the unit can go on, attack, and still leave unhurt with time to spare. */
static bool has_time_to_attack(const MsCosts *costs, const MsCourse *straight,
                               const MsForeseenHit *first) {
  const MsActor *unit = costs->threats->unit;
  const MsHazard *hazard = first->threat->hazard;
  int start = MAX(unit->mind.attack_at, straight->arrival) + 1 + TICKS_TO_SPARE;
  if (!costs->wish.to_attack || start >= first->tick || hazard->skill->changes_heading ||
      !ms_actor_can_enter(unit, MS_STATE_DODGE))
    return false;
  MsThreats there = ms_threats_after(costs->threats, straight);
  MsPoint directions[MS_N_WAYS_OUT], exit;
  guint count = ms_escape_directions(&there, hazard, first->tick, directions);
  double depth = ms_escape_depth(&there, first->tick);
  for (guint i = 0; i < count && depth < costs->speed * (first->tick - start); i++) {
    ms_escape_along(&there, directions[i], first->tick, depth, &exit);
    MsCourse out = ms_course(there.at, exit, costs->speed, start);
    MsForeseenHits hits;
    ms_threats_foresee(&there, &out, &hits);
    if (hits.count == 0)
      return true;
  }
  return false;
}

/* When the hazard is out of the way: an area is over, and a shot has flown by. */
static int find_clear_tick(const MsForeseenHit *hit, double radius) {
  const MsHazard *hazard = hit->threat->hazard;
  const MsSkill *skill = hazard->skill;
  double passing = ms_hazard_stays(hazard)   ? INFINITY
                   : ms_hazard_flies(hazard) ? 2 * (skill->radius + radius) / skill->speed
                                             : 0;
  return (int)MIN(hit->tick + passing, hazard->until) + 1;
}

/* Standing is a wait for the hits on the straight way to be over, and no cheaper than that. Returns
 * whether the unit goes on to attack first, and so chooses again once it is there. */
static bool try_going_on(Search *search) {
  const MsCosts *costs = search->costs;
  MsOption *standing = &search->best.option;
  MsOption straight =
      ms_costs_begin(costs, ms_wish_course(costs->threats, costs->wish, costs->threats->at,
                                           costs->speed, costs->start));
  double unhindered = straight.cost;
  if (straight.course.length == 0)
    return false;
  MsForeseenHits hits;
  ms_threats_foresee(costs->threats, &straight.course, &hits);
  if (hits.count > 0 && has_time_to_attack(costs, &straight.course, hits.items)) {
    search->best.option = straight;
    search->best.kind = MS_CHOICE_GO_ON;
    return true;
  }
  ms_costs_finish(costs, &straight, &hits);
  note_causes(search, &hits);
  int clear = costs->start;
  for (guint i = 0; i < hits.count; i++)
    clear = MAX(clear, find_clear_tick(&hits.items[i], costs->threats->unit->body.radius));
  standing->held_until = clear;
  standing->cost += ms_costs_of_waiting(costs, clear) - standing->cost_of_going_on;
  standing->cost = ms_max(standing->cost, unhindered + ms_costs_of_waiting(costs, clear));
  if (straight.cost <= standing->cost) {
    search->best.option = straight;
    search->best.kind = MS_CHOICE_GO_ON;
  }
  if (hits.count > 0 && !costs->threats->fight->core.snapshot->arena.side_view)
    try_detours(search, &straight.course, &hits.items[0]);
  return false;
}

/* Puts off an escape until after the last attack that leaves time for it. Leaving at once would
 * make a player lose more attacks the sooner it notices. */
static void stay_for_attacks(Search *search) {
  const MsCosts *costs = search->costs;
  const MsActor *unit = costs->threats->unit;
  MsOption *option = &search->best.option;
  int latest =
      search->best.threatened_at - (option->course.arrival - costs->start) - TICKS_TO_SPARE;
  int attack = MAX(unit->mind.attack_at, costs->start);
  if (attack >= latest || option->first_hit != MS_NEVER || option->defence.window > 0)
    return;
  int period = MAX(ms_timer_tick(unit->core.stats->cooldown), 1);
  MsCourse later = option->course;
  later.start = attack + (latest - 1 - attack) / period * period + 1;
  later.arrival += later.start - costs->start;
  MsForeseenHits hits;
  ms_threats_foresee(costs->threats, &later, &hits);
  if (hits.count == 0)
    option->course = later;
}

/* Among the hits of hazards that turn, or of those that do not; NULL if there is none. */
static const MsForeseenHit *find_worst(const MsForeseenHits *hits, bool turning) {
  const MsForeseenHit *worst = NULL;
  for (const MsForeseenHit *hit = hits->items; hit < hits->items + hits->count; hit++)
    if (hit->threat->hazard->skill->changes_heading == turning &&
        (!worst || hit->harm > worst->harm))
      worst = hit;
  return worst;
}

static bool is_clear(const Search *search) {
  return search->best.kind != MS_CHOICE_STAND && search->best.option.first_hit == MS_NEVER;
}

MsChoice ms_course_choose(MsThreats *threats, const MsForeseenHits *hits, MsWish wish,
                          double speed) {
  const MsActor *unit = threats->unit;
  int now = threats->fight->state.now, first_hit = hits->count > 0 ? hits->items[0].tick : MS_NEVER;
  bool is_walking = unit->mind.state == MS_STATE_MOVE || unit->mind.state == MS_STATE_RETREAT;
  bool may_escape = ms_actor_can_enter(unit, MS_STATE_DODGE) && may_escape_any(hits, speed, now);
  MsCourse standing = ms_course_standing(threats->at, now);
  if (!is_walking && !may_escape && unit->core.stats->jump + unit->core.stats->parry == 0)
    return (MsChoice){
        {standing, .first_hit = first_hit, .held_until = now}, MS_CHOICE_STAND, first_hit};
  MsCosts costs;
  ms_costs_init(&costs, threats, wish, speed, now);
  Search search = {&costs, {ms_costs_begin(&costs, standing), MS_CHOICE_STAND, first_hit}};
  ms_costs_finish(&costs, &search.best.option, hits);
  note_causes(&search, hits);
  search.standing_cost = search.best.option.cost;
  search.standing_blows = search.best.option.cost_of_blows;
  if (is_walking && try_going_on(&search))
    return search.best;
  if (may_escape) {
    for (int turning = 0; turning < 2 && !is_clear(&search); turning++) {
      const MsForeseenHit *worst = find_worst(hits, turning);
      if (worst)
        try_escapes(&search, worst);
    }
  }
  if (search.best.kind == MS_CHOICE_ESCAPE && unit->mind.state == MS_STATE_ATTACK &&
      unit->mind.gap <= unit->core.stats->range_ring)
    stay_for_attacks(&search);
  return search.best;
}
