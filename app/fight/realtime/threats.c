#include "fight/realtime/threats-private.h"

#include "fight/realtime/hazard-list-private.h"
#include "fight/realtime/movement-private.h"

/* A zone's hits are listed one by one up to this many, and at most this close. */
enum { MOST_ZONE_HITS = 6, CLOSEST_ZONE_HITS = 6, LONGEST_STAY = 5 * MS_TICKS_PER_SECOND };

/* Whatever else a hit does, such as to stun or to poison, counts as this share of full hp. */
#define HARM_OF_EFFECTS 0.05

/* For a shot that is at `at` at the tick `tick`, and flies straight until `last`. */
static inline int flight_impact(MsPoint at, MsPoint velocity, int tick, int last,
                                const MsCourse *course, double reach) {
  while (true) {
    bool walks = tick >= course->start && tick < course->arrival;
    int end = MIN(last, walks ? course->arrival : tick < course->start ? course->start : last);
    MsPoint offset = ms_subtract(at, ms_course_at(course, tick));
    /* A tick's flight is tested against where the body ends that tick, up to a step away. */
    double ticks = walks ? ms_time_to_touch(offset, ms_subtract(velocity, course->velocity),
                                            ms_ring(reach + course->speed))
                         : ms_time_to_touch(offset, velocity, ms_ring(reach));
    if (ticks <= end - tick)
      return tick + (int)(ticks + 1 - MS_SLACK);
    if (end == last)
      return MS_NEVER;
    at = ms_along(at, velocity, end - tick);
    tick = end;
  }
}

static int homing_impact(const MsHazard *shot, int tick, const MsCourse *course, double reach) {
  const MsSkill *skill = shot->skill;
  MsPoint at = ms_hazard_at(shot, tick), heading = shot->heading;
  int last = MIN(tick + MS_FORESIGHT, shot->until), turn = MAX(shot->turn_at, tick);
  double closing = skill->speed + course->speed;
  for (;; tick = turn, turn += skill->homing_ticks) {
    int end = MIN(turn, last);
    MsPoint velocity = ms_scale(heading, skill->speed);
    double gap = ms_square(ms_subtract(at, ms_course_at(course, tick)));
    if (gap > ms_ring(reach + closing * (last - tick + 1)))
      return MS_NEVER;
    if (gap <= ms_ring(reach + closing * (end - tick + 1))) {
      int impact = flight_impact(at, velocity, tick, end, course, reach);
      if (impact != MS_NEVER)
        return impact;
    }
    if (end == last)
      return MS_NEVER;
    at = ms_along(at, velocity, end - tick);
    heading = ms_shot_turn(skill, heading, ms_direction(at, ms_course_at(course, end)));
  }
}

/* Whether the whole course lies to one side of a straight shot's line. */
static inline bool keeps_aside(const MsHazard *shot, const MsCourse *course, double reach) {
  double first = ms_cross(shot->heading, ms_subtract(course->from, shot->at));
  double last = ms_cross(shot->heading, ms_subtract(course->to, shot->at));
  return MIN(first, last) > reach || ms_max(first, last) < -reach;
}

static inline int shot_impact(const MsHazard *shot, int first, const MsCourse *course,
                              double radius) {
  const MsSkill *skill = shot->skill;
  if (!skill->changes_heading &&
      keeps_aside(shot, course, skill->radius + radius + course->speed + MS_SLACK))
    return MS_NEVER;
  int tick = MAX(first - 1, shot->since);
  int impact = skill->changes_heading
                   ? homing_impact(shot, tick, course, skill->radius + radius)
                   : flight_impact(ms_hazard_at(shot, tick), ms_scale(shot->heading, skill->speed),
                                   tick, shot->until, course, skill->radius + radius);
  return MAX(impact, first);
}

static int area_impact(const MsHazard *area, int first, const MsCourse *course, double radius) {
  int tick = MAX(first, area->armed);
  int last = area->skill->changes_heading ? MIN(tick + MS_FORESIGHT, area->until) : area->until;
  while (tick < course->arrival && tick <= last) {
    MsPoint at = ms_course_at(course, tick);
    double clearance = ms_area_clearance(area, ms_hazard_heading(area, tick), at, radius);
    if (clearance <= 0)
      return tick;
    double closing = course->speed + ms_area_sweep_speed(area, at);
    /* Following a turn is costly, so that is done at every third tick at most. */
    tick += 1 + (int)MIN(ms_max(clearance / closing, 2 * area->skill->changes_heading),
                         course->arrival - tick - 1);
  }
  return ms_area_first_touch(area, tick, last, course->to, radius);
}

int ms_hazard_impact(const MsHazard *hazard, int first, const MsCourse *course, double radius) {
  if (ms_hazard_is_direct(hazard))
    return first <= hazard->armed ? hazard->armed : MS_NEVER;
  return ms_hazard_flies(hazard) ? shot_impact(hazard, first, course, radius)
                                 : area_impact(hazard, first, course, radius);
}

/* INFINITY for a shot that the unit is too slow to get in front of. */
static inline double find_clearance(const MsHazard *hazard, const MsActor *unit, MsPoint at,
                                    int now) {
  const MsSkill *skill = hazard->skill;
  double radius = unit->body.radius;
  if (ms_hazard_is_direct(hazard))
    return hazard->target == unit->core.id ? -MS_LARGEST_NUMBER : INFINITY;
  if (skill->changes_heading) {
    double reach = skill->extent + skill->speed * ms_hazard_flies(hazard) * (MS_FORESIGHT + 1);
    return ms_length(ms_subtract(at, ms_hazard_at(hazard, now))) - reach - radius - MS_SLACK;
  }
  if (!ms_hazard_flies(hazard))
    return ms_area_clearance(hazard, hazard->heading, at, radius);
  MsPoint point = ms_localize(ms_hazard_at(hazard, now - 1), hazard->heading, at);
  double reach = skill->radius + radius + MS_SLACK, pace = unit->body.top_speed;
  if (ms_shot_is_past(skill->speed, point, pace, reach + pace) && now > hazard->since)
    return INFINITY;
  return ms_max(fabs(point.y), -point.x) - reach - unit->body.speed;
}

/* `farthest` is NULL until it is needed, and again once it has been replaced. */
static inline void keep_threat(MsThreats *threats, MsThreat threat, MsThreat **farthest) {
  if (G_LIKELY(threats->count < MS_MOST_WEIGHED)) {
    threats->items[threats->count++] = threat;
    return;
  }
  if (!*farthest) {
    *farthest = threats->items;
    for (MsThreat *other = threats->items + 1; other < threats->items + MS_MOST_WEIGHED; other++)
      *farthest = other->clearance >= (*farthest)->clearance ? other : *farthest;
  }
  if (ms_max(threat.clearance, 0) < (*farthest)->clearance) {
    **farthest = threat;
    *farthest = NULL;
  }
}

void ms_threats_gather(MsThreats *threats, MsRealtime *fight, const MsActor *unit) {
  MsHazards *hazards = &fight->hazards[ms_other_side(unit->core.side)];
  int now = fight->state.now, until = -1, review_at = MS_NEVER;
  MsThreat *farthest = NULL;
  threats->fight = fight;
  threats->unit = unit;
  threats->at = ms_body_footing(fight, unit);
  threats->count = 0;
  threats->some_stay = false;
  ms_hazard_list_update(hazards, now);
  for (const guint *place = hazards->live, *end = place + hazards->n_live; place < end; place++) {
    const MsHazard *hazard = &hazards->items[*place];
    if (hazard->until < now || hazard->spent || hazard->noticed == MS_NEVER)
      continue;
    MsThreat threat = {hazard, -1, find_clearance(hazard, unit, threats->at, now), now};
    if (threat.clearance == INFINITY)
      continue;
    int noticed = ms_hazard_noticed(hazard, unit, now);
    if (noticed > now) {
      review_at = MIN(review_at, noticed);
      continue;
    }
    if (!ms_hazard_flies(hazard) && now > hazard->armed)
      threat.first = MAX(now, ms_area_ready_for(hazards, hazard, unit));
    if (hazard->skill->changes_heading)
      review_at = MIN(review_at, MAX(now, hazard->armed) + MS_FORESIGHT / 2);
    threats->some_stay |= ms_hazard_stays(hazard);
    until = MAX(until, hazard->until);
    keep_threat(threats, threat, &farthest);
  }
  threats->until = until;
  /* Among more than it can keep in mind, it looks round at a steady pace. */
  threats->review_at = threats->count < MS_MOST_WEIGHED ? review_at : now + MS_STEER_TICKS / 2;
}

MsThreats ms_threats_after(const MsThreats *threats, const MsCourse *course) {
  MsThreats later = *threats;
  later.at = course->to;
  for (guint i = 0; i < later.count; i++)
    later.items[i].clearance -= course->length;
  return later;
}

double ms_threats_worst_harm(const MsThreats *threats) {
  double worst = 0;
  for (guint i = 0; i < threats->count; i++)
    worst = ms_max(worst, threats->items[i].harm);
  return worst;
}

static void add_foreseen(MsForeseenHits *hits, MsForeseenHit hit) {
  if (hits->count == MS_MOST_FORESEEN) {
    hits->items[MS_MOST_FORESEEN - 1].harm += hit.harm;
    return;
  }
  guint place = hits->count++;
  for (; place > 0 && hits->items[place - 1].tick > hit.tick; place--)
    hits->items[place] = hits->items[place - 1];
  hits->items[place] = hit;
}

/* The last hit that is listed stands for those that would follow it. */
static void add_zone_hits(const MsThreat *threat, int tick, const MsCourse *course, double radius,
                          MsForeseenHits *hits) {
  const MsHazard *zone = threat->hazard;
  int stride = MAX(ms_timer_tick(zone->skill->interval), CLOSEST_ZONE_HITS);
  int most = zone->skill->changes_heading ? 2 : MOST_ZONE_HITS;
  double rate = (double)MS_FINE_TICK / (double)zone->skill->interval;
  for (int i = 1; tick != MS_NEVER; i++) {
    bool stays = i == MOST_ZONE_HITS && tick >= course->arrival;
    double n_hits = rate * MIN(stays ? LONGEST_STAY : stride, zone->until + 1 - tick);
    add_foreseen(hits, (MsForeseenHit){tick, threat->harm * ms_max(n_hits, 1), threat});
    bool rests = tick >= course->arrival && !zone->skill->changes_heading;
    tick += stride;
    tick = i == most || tick > zone->until ? MS_NEVER
           : rests                         ? tick
                                           : area_impact(zone, tick, course, radius);
  }
}

static double expect_harm(const MsThreats *threats, const MsHazard *hazard) {
  MsFight *core = &threats->fight->core;
  const MsSkill *skill = hazard->skill;
  MsUnit stand_in, *caster = ms_fight_recall(core, hazard->caster, &stand_in);
  MsUnit *unit = (MsUnit *)&threats->unit->core;
  return (skill->deals == MS_DEALS_DAMAGE ? ms_hit_expect(core, caster, skill, unit) : 0) +
         (skill->owner.triggers >> MS_ON_HIT & 1 ? HARM_OF_EFFECTS * unit->stats->hp : 0);
}

/* Returns whether it hits. */
static inline bool foresee_threat(const MsThreats *threats, MsThreat *threat, int first,
                                  const MsCourse *course, MsForeseenHits *hits) {
  const MsHazard *hazard = threat->hazard;
  double radius = threats->unit->body.radius;
  int tick = ms_hazard_impact(hazard, first, course, radius);
  if (tick == MS_NEVER)
    return false;
  if (threat->harm < 0)
    threat->harm = expect_harm(threats, hazard);
  if (threat->harm <= 0)
    return false;
  if (ms_hazard_flies(hazard) || hazard->armed == hazard->until)
    add_foreseen(hits, (MsForeseenHit){tick, threat->harm, threat});
  else
    add_zone_hits(threat, tick, course, radius, hits);
  return true;
}

bool ms_threats_foresee_below(MsThreats *threats, const MsCourse *course, double most,
                              MsForeseenHits *hits) {
  const MsActor *unit = threats->unit;
  hits->count = 0;
  for (MsThreat *threat = threats->items; threat < threats->items + threats->count; threat++) {
    if (threat->clearance > course->length ||
        !foresee_threat(threats, threat, threat->first, course, hits))
      continue;
    const MsSkill *skill = threat->hazard->skill;
    if (!(skill->jumpable && ms_actor_jump(unit) > 0) &&
        !(skill->parryable && ms_actor_parry(unit) > 0) && (most -= threat->harm) <= 0)
      return false;
  }
  return true;
}

void ms_threats_foresee(MsThreats *threats, const MsCourse *course, MsForeseenHits *hits) {
  ms_threats_foresee_below(threats, course, INFINITY, hits);
}

void ms_threats_foresee_later(MsThreats *threats, const MsCourse *course, MsForeseenHits *hits) {
  hits->count = 0;
  for (MsThreat *threat = threats->items; threat < threats->items + threats->count; threat++)
    if (ms_hazard_stays(threat->hazard) && threat->hazard->until >= course->start)
      foresee_threat(threats, threat, MAX(threat->first, course->start), course, hits);
}
