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

G_GNUC_NO_INLINE static double spinning_clearance(const MsHazard *hazard, int now, MsPoint centre,
                                                  double radius) {
  int interval = hazard->skill->interval, first = next_pulse(hazard, now);
  int stride = interval * (FORESIGHT / MOST_PULSES / interval + 1);
  double least = INFINITY;
  for (int tick = first; tick <= MIN(first + FORESIGHT, hazard->until); tick += stride) {
    double clearance = ms_area_clearance(hazard, tick, centre, radius);
    least = MIN(least, clearance);
  }
  return least;
}

/* A lingering area keeps a unit out to its end, even after its last hit: the unit cannot know. */
inline double ms_threat_clearance(const MsHazard *hazard, int now, MsPoint centre, double radius) {
  if (ms_hazard_flies(hazard))
    return ms_shot_clearance(hazard, now, hazard->until, centre, radius);
  return hazard->skill->restless ? spinning_clearance(hazard, now, centre, radius)
                                 : ms_area_clearance(hazard, now, centre, radius);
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

static bool can_outwit(const MsStats *stats, const MsSkill *skill) {
  return (skill->jumpable && stats->jump > 0) || (skill->parryable && stats->parry > 0);
}

static guint time_defences(MsUnit *unit, const MsHazard *hazard, int now, MsPoint at) {
  const MsStats *stats = unit->stats;
  int impact = ms_threat_impact(hazard, now, at, stats->radius);
  guint facts = 0;
  if (hazard->skill->jumpable && stats->jump > 0 && is_time(unit, now, impact, stats->jump))
    facts |= MS_HOLDS(CAN_JUMP);
  if (hazard->skill->parryable && stats->parry > 0 && is_time(unit, now, impact, stats->parry))
    facts |= MS_HOLDS(CAN_PARRY);
  /* Each step that the unit takes changes when a shot, or a turning area, arrives. */
  if (ms_hazard_flies(hazard) || hazard->skill->restless)
    ms_unit_wake(unit, now + 1);
  return facts;
}

/* How far a shot still has to fly to draw level with `at`; negative once it has gone by. */
static inline double shot_distance(const MsHazard *shot, int now, MsPoint at) {
  double flown = shot->skill->speed * MAX(now - 1 - shot->since, 0);
  return ms_dot(shot->heading, ms_subtract(at, shot->at)) - flown;
}

/* Whether it is a shot that has gone by, and that the unit is too slow to get in front of. */
static inline bool has_passed(const MsHazard *hazard, const MsUnit *unit, int now, MsPoint at) {
  const MsSkill *skill = hazard->skill;
  return ms_hazard_flies(hazard) && now > hazard->since && !skill->restless &&
         skill->speed >= unit->speed &&
         shot_distance(hazard, now, at) < -2 * skill->speed - skill->radius - unit->stats->radius;
}

/* The first tick at which a hazard may have let go of the unit, other than by the unit's moving. */
static int release_tick(const MsHazard *hazard, const MsUnit *unit, int now, MsPoint at) {
  if (!ms_hazard_flies(hazard))
    return hazard->until + 1;
  double ticks = shot_distance(hazard, now, at) / (hazard->skill->speed + unit->speed + MS_SLACK);
  return now + 1 + (int)ms_clamp(ticks, 0, hazard->until - now);
}

MsThreats ms_threats_assess(const MsFight *fight, MsUnit *unit) {
  const MsHazards *hazards = &fight->hazards[!unit->side];
  int now = fight->state.now;
  MsPoint at = ms_unit_at(unit, now);
  MsThreats threats = {.clearance = INFINITY};
  const MsHazard *worst = NULL;
  double least = INFINITY;
  for (const MsHazard *hazard = hazards->items, *end = hazard + hazards->length; hazard < end;
       hazard++) {
    if (!is_live(hazard, now))
      continue;
    if (hazard->noticed > now) {
      ms_unit_wake(unit, hazard->noticed);
      continue;
    }
    threats.fresh |= hazard->noticed == now;
    if (hazard->skill->restless) {
      threats.restless = true;
      ms_unit_wake(unit, (ms_hazard_flies(hazard) ? now : next_pulse(hazard, now)) + 1);
    }
    if (has_passed(hazard, unit, now, at))
      continue;
    double clearance = ms_threat_clearance(hazard, now, at, unit->stats->radius);
    worst = clearance < least ? hazard : worst;
    least = MIN(clearance, least);
    if (can_outwit(unit->stats, hazard->skill)) {
      threats.clearance = MIN(threats.clearance, fabs(clearance));
      threats.facts |= clearance <= 0 ? time_defences(unit, hazard, now, at) : 0;
    }
  }
  /* The danger lasts at least as long as the hazard that the unit is deepest in holds it. */
  threats.clearance = MIN(threats.clearance, fabs(least));
  if (worst && least <= 0) {
    threats.facts |= MS_HOLDS(DANGER);
    ms_unit_wake(unit, release_tick(worst, unit, now, at));
  }
  return threats;
}

const MsHazard *ms_threats_cover(const MsFight *fight, const MsUnit *unit, MsPoint point) {
  const MsHazards *hazards = &fight->hazards[!unit->side];
  int now = fight->state.now;
  for (const MsHazard *hazard = hazards->items, *end = hazard + hazards->length; hazard < end;
       hazard++)
    if (is_known(hazard, now) && ms_threat_clearance(hazard, now, point, unit->stats->radius) <= 0)
      return hazard;
  return NULL;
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
  for (guint i = 0; i < search->count; i++) {
    double clearance = ms_threat_clearance(search->hazards[i], search->fight->state.now, point,
                                           search->unit->stats->radius);
    least = MIN(least, clearance);
  }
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
  search.depth = ms_max(depth_at(&search, search.from), 0);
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
    if (!is_known(hazard, now) || has_passed(hazard, unit, now, at))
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
