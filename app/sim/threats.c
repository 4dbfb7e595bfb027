#include "sim/threats.h"

#include "sim/body.h"
#include "sim/hazards.h"

/* How far ahead a unit foresees the turning of an area, and at how many of its hits it looks. */
enum { FORESIGHT = 36, MOST_PULSES = 6 };

/* The search for a way out: the nearest hazards that it weighs, and its directions and strides. */
enum { MOST_HAZARDS = 24, N_DIRECTIONS = 16, MOST_STRIDES = 48 };
#define MARGIN 0.01
#define SHORTEST_STRIDE 0.25

/* The first tick, from `now` on, at which an area hits. */
static int next_pulse(const MsHazard *area, int now) {
  if (now <= area->armed)
    return area->armed;
  int interval = area->skill->interval;
  return now + (interval - (now - area->armed) % interval) % interval;
}

/* A lingering area keeps a unit out to its end, even after its last hit: the unit cannot know. */
double ms_threat_clearance(const MsHazard *hazard, int now, MsPoint centre, double radius) {
  if (ms_hazard_flies(hazard))
    return ms_shot_clearance(hazard, now, hazard->until, centre, radius);
  if (!hazard->skill->restless)
    return ms_area_clearance(hazard, now, centre, radius);
  int interval = hazard->skill->interval, first = next_pulse(hazard, now);
  int stride = interval * (FORESIGHT / MOST_PULSES / interval + 1);
  double least = INFINITY;
  for (int tick = first; tick <= MIN(first + FORESIGHT, hazard->until); tick += stride)
    least = MIN(least, ms_area_clearance(hazard, tick, centre, radius));
  return least;
}

int ms_threat_impact(const MsHazard *hazard, int now, MsPoint centre, double radius) {
  if (ms_hazard_flies(hazard)) {
    double lead = ms_shot_lead(hazard, now, centre, radius);
    double ticks = lead > 0 ? ceil(lead / hazard->skill->speed) : 0;
    return MAX(now - 1, hazard->since) + (int)MIN(ticks, MS_LONGEST_TIME);
  }
  int tick = next_pulse(hazard, now), last = MIN(tick + FORESIGHT, hazard->until);
  while (hazard->skill->restless && tick <= last &&
         ms_area_clearance(hazard, tick, centre, radius) > 0)
    tick += hazard->skill->interval;
  return tick <= hazard->until ? tick : MS_NEVER;
}

static bool is_live(const MsHazard *hazard, int now) {
  return hazard->until >= now && !hazard->spent;
}

static bool is_known(const MsHazard *hazard, int now) {
  return is_live(hazard, now) && hazard->noticed <= now;
}

/* Whether it is time to begin a jump or parry of `window` ticks, so as to be halfway through it at
 * the impact. */
static bool is_time(MsUnit *unit, int now, int impact, int window) {
  int start = MAX(impact - window / 2, unit->action_at);
  ms_unit_wake(unit, MAX(start, now + 1));
  return start <= now;
}

static guint face(MsUnit *unit, const MsHazard *hazard, int now, MsPoint at) {
  const MsStats *stats = unit->stats;
  guint facts = MS_HOLDS(DANGER);
  bool jumps = hazard->skill->jumpable && stats->jump > 0;
  bool parries = hazard->skill->parryable && stats->parry > 0;
  ms_unit_wake(unit, ms_hazard_flies(hazard) ? now + 1 : hazard->until + 1);
  if (!jumps && !parries)
    return facts;
  int impact = ms_threat_impact(hazard, now, at, stats->radius);
  if (jumps && is_time(unit, now, impact, stats->jump))
    facts |= MS_HOLDS(CAN_JUMP);
  if (parries && is_time(unit, now, impact, stats->parry))
    facts |= MS_HOLDS(CAN_PARRY);
  return facts;
}

MsThreats ms_threats_assess(const MsFight *fight, MsUnit *unit) {
  const MsHazards *hazards = &fight->hazards[!unit->side];
  int now = fight->state.now;
  MsPoint at = ms_unit_at(unit, now);
  MsThreats threats = {.clearance = INFINITY};
  for (const MsHazard *hazard = hazards->items; hazard < hazards->items + hazards->length;
       hazard++) {
    if (!is_live(hazard, now))
      continue;
    if (hazard->noticed > now) {
      ms_unit_wake(unit, hazard->noticed);
      continue;
    }
    double clearance = ms_threat_clearance(hazard, now, at, unit->stats->radius);
    threats.clearance = MIN(threats.clearance, fabs(clearance));
    threats.fresh |= hazard->noticed == now;
    threats.restless |= hazard->skill->restless;
    if (clearance <= 0)
      threats.facts |= face(unit, hazard, now, at);
  }
  if (threats.restless)
    ms_unit_wake(unit, now + 1);
  return threats;
}

bool ms_threats_cover(const MsFight *fight, const MsUnit *unit, MsPoint point) {
  const MsHazards *hazards = &fight->hazards[!unit->side];
  int now = fight->state.now;
  for (guint i = 0; i < hazards->length; i++)
    if (is_known(&hazards->items[i], now) &&
        ms_threat_clearance(&hazards->items[i], now, point, unit->stats->radius) <= 0)
      return true;
  return false;
}

typedef struct {
  const MsFight *fight;
  const MsUnit *unit;
  const MsHazard *const *hazards;
  guint count;
  MsPoint from;
  double depth;    /* no way out is shorter */
  double shortest; /* found so far */
  MsPoint exit;
} Search;

static double depth_at(const Search *search, MsPoint point) {
  double least = INFINITY;
  for (guint i = 0; i < search->count; i++)
    least = MIN(least, ms_threat_clearance(search->hazards[i], search->fight->state.now, point,
                                           search->unit->stats->radius));
  return -least;
}

/* Walks one way until it is out. Returns whether that is as short as a way out can be. */
static bool try_direction(Search *search, MsPoint direction) {
  double distance = search->depth + MARGIN;
  for (int i = 0; i < MOST_STRIDES && distance < search->shortest; i++) {
    MsPoint point = ms_along(search->from, direction, distance);
    if (!ms_same_point(point, ms_body_reach(search->fight, search->unit, point)))
      break;
    double depth = depth_at(search, point);
    if (depth < 0) {
      search->shortest = distance;
      search->exit = point;
      return i == 0;
    }
    distance += MAX(depth + MARGIN, SHORTEST_STRIDE);
  }
  return false;
}

/* The way out of a lone hazard is straight away from its centre, or square to its aim. */
static void search_around(Search *search, const MsHazard *worst) {
  MsPoint aim = ms_hazard_heading(worst, search->fight->state.now);
  MsPoint offset = ms_subtract(search->from, worst->at);
  MsPoint direction = ms_rotate(aim, (MsPoint){0, ms_cross(aim, offset) < 0 ? -1 : 1});
  if (!ms_hazard_flies(worst) && ms_square(offset) > MS_SLACK &&
      try_direction(search, ms_direction(worst->at, search->from)))
    return;
  MsPoint turn = ms_heading(360.0 / N_DIRECTIONS);
  for (int i = 0; i < N_DIRECTIONS && !try_direction(search, direction); i++)
    direction = ms_rotate(direction, turn);
}

bool ms_escape(const MsFight *fight, const MsUnit *unit, const MsHazard *const *hazards,
               guint count, MsPoint *exit) {
  Search search = {fight, unit, hazards, count, ms_unit_at(unit, fight->state.now)};
  search.depth = MAX(depth_at(&search, search.from), 0);
  search.shortest = INFINITY;
  if (!fight->snapshot->arena.side_view)
    search_around(&search, hazards[0]);
  else if (!try_direction(&search, (MsPoint){-1, 0}))
    try_direction(&search, (MsPoint){1, 0});
  *exit = search.exit;
  return search.shortest < INFINITY;
}

bool ms_threats_find_exit(const MsFight *fight, const MsUnit *unit, MsPoint *exit) {
  const MsHazards *hazards = &fight->hazards[!unit->side];
  int now = fight->state.now;
  MsPoint at = ms_unit_at(unit, now);
  const MsHazard *nearest[MOST_HAZARDS + 1];
  double clearances[MOST_HAZARDS + 1];
  guint count = 0;
  for (const MsHazard *hazard = hazards->items; hazard < hazards->items + hazards->length;
       hazard++) {
    if (!is_known(hazard, now))
      continue;
    double clearance = ms_threat_clearance(hazard, now, at, unit->stats->radius);
    guint place = count;
    for (; place > 0 && clearances[place - 1] > clearance; place--) {
      nearest[place] = nearest[place - 1];
      clearances[place] = clearances[place - 1];
    }
    nearest[place] = hazard;
    clearances[place] = clearance;
    count = MIN(count + 1, MOST_HAZARDS);
  }
  return count > 0 && ms_escape(fight, unit, nearest, count, exit);
}
